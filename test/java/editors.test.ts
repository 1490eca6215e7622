import { expect, test } from "vitest";
import { Palpa } from "../../src/index.ts";
import { PATIENT } from "../support/java-fixtures.ts";

const JAVA = "java -XX:TieredStopAtLevel=1 test/java/Editors.java";
const ABSENT = { text: "drawn", not: true, timeout_ms: 0 };

test.each([false, undefined])("a canvas blocks no claim of absence until text is typed into it (inject: %s)", async (inject) => {
  await using palpa = new Palpa({ settings: PATIENT });
  const app = await palpa.open({ command: `${JAVA} canvas`, inject });
  await app.click("Sketch");
  await app.press("ArrowLeft");
  await app.expect(ABSENT);
  await app.type({ value: "words" });
  await expect(app.expect(ABSENT)).rejects.toMatchObject({ code: "inconclusive" });
  await app.expect("Ready", ABSENT);
});

test.each([
  ["input-method", undefined],
  ["scrolling", false],
])("an editor that paints its text blocks a claim of absence (%s)", async (kind, inject) => {
  await using palpa = new Palpa({ settings: PATIENT });
  const app = await palpa.open({ command: `${JAVA} ${kind}`, inject });
  await expect(app.expect(ABSENT)).rejects.toMatchObject({ code: "inconclusive" });
  await app.click("Sketch");
  await expect(app.expect(ABSENT)).rejects.toMatchObject({ code: "inconclusive" });
  if (kind === "input-method") await expect(app.fill('textbox "Source" [pixels]', "new")).rejects.toThrow(/draws its own text/);
});
