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

test("the agent sees a form in a page, and the open editors of a tree and a table", async () => {
  await using palpa = new Palpa({ settings: PATIENT });
  const app = await palpa.open({ command: "java -XX:TieredStopAtLevel=1 test/java/Embedded.java" });
  const shows = (text) => expect.soft(app.expect({ text, timeout_ms: 0 })).resolves.toBeDefined();
  await shows("ada@shop.test");
  await expect.soft(app.check("checkbox", { timeout_ms: 0 })).resolves.toBeDefined();
  await app.click("Bob");
  await app.press("F2");
  await expect.soft(app.fill('treeitem "Bob"', "Rob", { timeout_ms: 0 })).resolves.toMatchObject({ value: "Rob" });
  await app.press("Enter");
  await shows("Rob");
  await app.click("Milk");
  await app.press("F2");
  await app.type({ value: " and tea" });
  await shows("Milk and tea");
  await app.click("Eggs");
  await app.expect('cell "Milk and tea"');
});

test("an editor that keeps its text as bytes is read", async () => {
  await using palpa = new Palpa({ settings: PATIENT });
  const app = await palpa.open({ command: `${JAVA} bytes` });
  expect((await app.fill("textbox", "Zoë", { timeout_ms: 2000 })).value).toBe("Zoë");
});
