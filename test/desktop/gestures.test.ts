import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { scratchFolder, session } from "../qt/fixture.ts";
import { PAD } from "./pad.ts";

const palpa = session();
afterAll(() => palpa.close());

test.each([
  ["java", "Surface"],
  ["desktop", 'window "Pad"'],
])("the %s driver holds, swipes and middle-clicks by the pointer, and has no fingers", async (driver, pad) => {
  const path = join(scratchFolder(), "Pad.java");
  writeFileSync(path, PAD);
  const app = await palpa.open({ command: `java -XX:TieredStopAtLevel=1 "${path}"`, driver, display: "private" });
  await app.click(pad, { hold_ms: 300 });
  await app.swipe(pad, "left");
  await app.middleClick(pad);
  for (const byFinger of [() => app.click(pad, { touch: true }), () => app.pinch(pad, "2"), () => app.swipe(pad, "left", { touch: true })])
    await expect(byFinger()).rejects.toMatchObject({ code: "unsupported" });
  await expect.poll(async () => (await app.logs({ source: "stdout" })).entries.map(({ text }) => text)).toEqual(["held", "left", "middle"]);
  await app.close();
});
