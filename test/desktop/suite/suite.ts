import { afterAll, beforeAll, expect, test } from "vitest";
import { Palpa } from "../../../src/frontends/library/palpa.ts";
import type { Rig } from "../rigs/rig.ts";
import { describeKeys } from "./keys.ts";
import { describePixels } from "./pixels.ts";
import { PATIENT, type Stage } from "./scene.ts";
import { describeWindows } from "./windows.ts";

/** What every desktop must pass. */
export function describeDesktop(name: Stage["name"], start: () => Promise<Rig>) {
  const stage = { name } as Stage;
  beforeAll(async () => {
    stage.rig = await start();
  });
  afterAll(() => stage.rig.stop());

  test("doctor captures each output, and finds all in order", async () => {
    await using palpa = new Palpa({ env: stage.rig.env, settings: PATIENT, only: ["desktop"] });
    const checks = (await palpa.call("doctor", {})).checks.filter(({ area }) => area === "desktop");
    expect(checks.filter(({ ok }) => !ok)).toEqual([]);
    expect(checks.filter((check) => check.name.startsWith("capture"))).toHaveLength(name === "X11" ? 1 : 2);
  });
  describeWindows(stage);
  describeKeys(stage);
  describePixels(stage);
}
