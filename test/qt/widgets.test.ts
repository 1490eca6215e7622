import { afterAll, beforeAll, describe, expect, test } from "vitest";
import type { AppHandle } from "../../src/index.ts";
import { only, shows } from "../contract/cases/case.ts";
import { fixture, session } from "./fixture.ts";

describe.each([5, 6])("Qt %i widgets", (major) => {
  const palpa = session();
  let app: AppHandle;
  beforeAll(async () => {
    app = await palpa.open({ command: fixture(major, "widgets") });
  });
  afterAll(() => palpa.close());
  const call = async (name: string, ...args: unknown[]) => (await app.invoke("Workshop", { call: name, args })).value;

  test("tool bars, context menus, group boxes, splitters and docks", async () => {
    await app.select('tab "More"');
    await app.click('toolbar "Tools" >> Polish');
    await shows(app, "Tool: Polish");
    await app.rightClick("Hammer");
    await expect(app.click("Polish", { timeout_ms: 200 })).rejects.toMatchObject({ code: "covered" });
    await app.click('menuitem "Sharpen"');
    await shows(app, "Context: Sharpen");
    await app.uncheck("Workshop");
    await app.expect("Hammer", { state: "disabled" });
    await app.check("Workshop");
    await app.fill("City", "Ottawa");
    expect((await app.select("City", "Osaka")).value).toBe("Osaka");
    await app.drag("separator", { to: "100,60" });
    await shows(app, "Splitter moved");
    await app.click('region "Palette" >> button "Close"');
    await app.expect('region "Palette"', { state: "hidden" });
  });

  test("the items of a graphics view", async () => {
    await app.click("Embedded");
    await shows(app, "Embedded clicked");
    await app.click("Distant node");
    await shows(app, "Item: Distant node");
    await app.expect("Distant node", { state: "selected" });
  });

  test("properties are read and set", async () => {
    expect((await app.read("Workshop", { what: "props" })).props).toMatchObject({ mood: "Calm", title: "Workshop", checkable: true });
    expect((await app.invoke("Workshop", { set: "mood", value: "Cross" })).value).toBe("Cross");
    await expect(app.invoke("Workshop", { set: "mood", value: "Glad" })).rejects.toMatchObject({
      code: "bad_input",
      message: expect.stringMatching(/Calm, Cross/),
    });
    await expect(app.invoke("Workshop", { set: "level", value: "11" })).rejects.toMatchObject({ code: "not_applied" });
    await expect(app.invoke("Workshop", { set: "nothing", value: "1" })).rejects.toMatchObject({ code: "not_found" });
    await app.expect('class=Workshop [level="10"]');
  });

  test("methods are called, with overloads, enums and objects", async () => {
    expect((await app.read("Workshop", { what: "methods" })).text).toContain("QString twice(int number)");
    expect([await call("twice", 21), await call("twice", "ab"), await call("opposite", "Calm")]).toEqual(["number 42", "abab", "Cross"]);
    const { ref } = await only(app, "Hammer");
    expect(JSON.stringify(await call("firstTool"))).toContain(ref);
    expect(await call("textOf", ref)).toBe("Hammer");
    await expect(call("twice", 1, 2)).rejects.toMatchObject({ code: "bad_input" });
  });

  test("a slot that opens a modal dialog answers with it", async () => {
    expect(JSON.stringify(await call("ask"))).toContain("Question");
    await app.accept({ value: "later" });
    await shows(app, "Answer: later");
  });

  test("signals are waited for, and Qt's messages are logged", async () => {
    await app.click("Hammer");
    await app.expect("Hammer", { event: "signal:clicked" });
    await expect(app.expect("Hammer", { event: "signal:toggled", timeout_ms: 100 })).rejects.toMatchObject({ code: "expectation_failed" });
    await call("warn");
    await expect
      .poll(async () => (await app.logs({ source: "qt" })).entries.at(-1))
      .toMatchObject({ level: "warning", text: "fixture warning" });
  });

  test("the form that made a widget is found", async () => {
    const { ref } = (await app.find("id=credits", { hidden: true })).matches[0];
    expect((await app.read(ref, { what: "source" })).text).toMatch(/about\.ui:7\n.*name="credits"/);
    await expect(app.read("Hammer", { what: "source" })).rejects.toMatchObject({ code: "not_found" });
  });

  test("cells are edited and checked through a proxy, and a ref follows its row through a sort", async () => {
    await app.select('tab "Views"');
    expect((await app.snapshot("Stock")).text).toContain("Part 002 | 2 |");
    await app.fill('row ~"Part 250" >> cell [column="Left"]', "42");
    await shows(app, "Stock 250: 42");
    await app.check('row ~"Part 120" >> cell [column="Ordered"]');
    await shows(app, "Stock 120: ordered");
    const { ref } = await only(app, 'cell "Part 007"');
    await app.click('columnheader "Part"');
    expect((await app.read("Stock", { limit: 1 })).rows).toEqual([["Part 299", "299", ""]]);
    await app.click(ref);
    await shows(app, "Cell: Part 007");
  });

  test("a lazy model is fetched as far as is asked for", async () => {
    expect((await app.read('table "Lazy"', { offset: 250, limit: 1 })).rows).toEqual([["Lazy 250", "5"]]);
    await app.click('cell "Lazy 4321"');
    await shows(app, "Cell: Lazy 4321");
    await app.fill('table "Lazy" >> scrollbar "Vertical"', "0");
    await app.scroll('table "Lazy"', "down 2");
    await app.expect('table "Lazy" >> scrollbar "Vertical"', { value: "6" });
  });

  test("a password is in no property", async () => {
    await app.select('tab "Form"');
    await app.invoke("Name", { set: "text", value: "plain words" });
    await app.invoke("Name", { set: "echoMode", value: "Password" });
    expect(JSON.stringify([await app.read("Name", { what: "props" }), await app.find("Name", { props: ["text"] })])).not.toContain(
      "plain words",
    );
  });

  test("windows report the state and the geometry that they really got", async () => {
    const after = async (action: "move" | "resize" | "minimize" | "maximize" | "restore", value?: string) =>
      (await app.window({ action, value })).windows[0];
    expect((await after("move", "120,90")).bounds).toMatchObject({ x: 120, y: 90 });
    expect((await after("resize", "10x10")).bounds?.height).toBeGreaterThan(300);
    expect((await after("maximize")).states).toContain("maximized");
    expect((await after("restore")).states).not.toContain("maximized");
    expect((await after("minimize")).states).toContain("minimized");
    expect((await after("restore")).states).not.toContain("minimized");
    await app.window("close");
    await app.expect({ exit_code: 0 });
  });
});
