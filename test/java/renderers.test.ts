import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { Palpa } from "../../src/index.ts";
import { folderWith } from "../support/clients.ts";
import { FIXTURE_FOLDER, PATIENT } from "../support/java-fixtures.ts";

test.each([
  ["AT-SPI", false],
  ["agent", undefined],
])("fields commit and any renderer works over the %s route", async (route, inject) => {
  await using palpa = new Palpa({ settings: PATIENT });
  const app = await palpa.open({ command: "java -XX:TieredStopAtLevel=1 test/java/Renderers.java", inject });
  expect(app.opened.route).toBe(route);
  await app.fill("Width", "140");
  await app.expect({ text: "nothing sent" });
  await app.fill("Zoom", "50%");
  await expect(app.fill("Zoom", "70%")).rejects.toMatchObject({ code: "not_applied" });
  await app.expect("Zoom", { value: "50%" });
  for (const amount of ["71", "72", "73"]) {
    await app.fill("Amount", amount);
    await app.click("Send", { expect: `"sent 140 and ${amount}."` });
  }
  await app.check('row [cell="Cy"] >> checkbox', { expect: '"changed row 2"' });
  await app.click("treeitem [nth=2]", { expect: '"chose colors"' });
  if (inject === false) await expect(app.click('treeitem "sports"', { timeout_ms: 100 })).rejects.toThrow(/inject: true/);
  else await app.click('treeitem "sports"', { expect: '"chose sports"' });
  if (inject !== false) await app.click("[pixels]", { expect: "drew" });
  await app.click("File");
  await app.select({ value: "Edit > Edit item", expect: '"ran Edit"' });
});

test.each([false, undefined])("labels in another panel name fields, and a panel with no room is hidden (inject: %s)", async (inject) => {
  await using palpa = new Palpa({ settings: PATIENT });
  const app = await palpa.open({ command: "java -XX:TieredStopAtLevel=1 test/java/Panels.java", inject });
  await app.expect("textbox", { count: 2 });
  await app.expect('checkbox "Dropped"', { state: "hidden" });
  const { ref } = (await app.find('textbox "Path"')).matches[0];
  await app.fill(ref, "/buy");
  await app.expect("textbox [nth=2]", { value: "/buy" });
  if (inject === false) return;
  await app.fill('cell [column="Value"]', "2");
  expect((await app.read("table")).rows).toEqual([["size", "2"]]);
  await app.fill("row", "3");
  expect((await app.read("table")).rows).toEqual([["size", "3"]]);
});

test("a script of java-wrappers is a Java program if the desktop's menu has it", async () => {
  const script = `#!/bin/sh\nrun_java() { exec java Fixture; }\nexport CLASSPATH=${FIXTURE_FOLDER}/swing\nrun_java\n`;
  const { cwd } = folderWith({ "bin/app": script, "share/applications/app.desktop": "" });
  execFileSync("chmod", ["+x", "bin/app"], { cwd });
  await using palpa = new Palpa({ cwd, settings: PATIENT });
  expect((await palpa.open({ command: "bin/app" })).opened.route).toBe("agent");
});

test("a link to a jar is run by Java", async () => {
  const { cwd } = folderWith({});
  execFileSync("jar", ["cfe", "app.jar", "Fixture", "-C", `${FIXTURE_FOLDER}/swing`, "."], { cwd });
  execFileSync("chmod", ["+x", "app.jar"], { cwd });
  symlinkSync("app.jar", `${cwd}/app`);
  await using palpa = new Palpa({ cwd, settings: PATIENT });
  await (await palpa.open({ command: "./app" })).expect('button "Save"');
});
