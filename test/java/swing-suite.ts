import { afterAll, beforeAll, describe, test } from "vitest";
import { type AppHandle, type InputOf, Palpa } from "../../src/index.ts";
import { PATIENT } from "../support/java-fixtures.ts";
import { hitsWhenScaled, SWING_CASES } from "./swing-cases.ts";

export function describeSwing(input: InputOf<"open">) {
  describe("beyond the contract", () => {
    const palpa = new Palpa({ settings: PATIENT });
    let app: AppHandle;
    beforeAll(async () => {
      app = await palpa.open(input);
    });
    afterAll(() => palpa.close());
    for (const [title, run] of Object.entries(SWING_CASES)) test(title, () => run(app));
  });

  test("clicks land on a scaled display", async () => {
    await using palpa = new Palpa({ settings: { ...PATIENT, screen: "1800x1500" } });
    await hitsWhenScaled(await palpa.open({ ...input, env: ["GDK_SCALE=2"] }), 2);
  });
}
