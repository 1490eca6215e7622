import { expect, test, vi } from "vitest";
import { PalpaError } from "../../src/core/errors.ts";
import { MemoryDriver } from "./memory/driver.ts";
import { open, refused } from "./memory/open.ts";
import { button, checkbox, combo, dialog, el, field, group, is, rewrite, row, set, table, text } from "./memory/widget.ts";

test.each(["click", "double_click", "right_click", "hover", "focus"])("%s reaches its target once", async (action) => {
  const { app, ui } = await open(() => [button("Go")]);
  await app.act(action, "Go");
  expect(ui.received).toEqual([`${action} Go`]);
});

test.each([
  ["disabled", () => [button("Go", undefined, { states: ["disabled"] })]],
  ["hidden", () => [button("Go", undefined, { states: ["hidden"] })]],
  ["dialog_open", () => [button("Go"), dialog("Wait")]],
  ["covered", (ui) => [button("Go", undefined, { coveredBy: ui.status })]],
])("a click that would be %s is refused before anything is sent", async (code, build) => {
  const { app, ui } = await open(build);
  await refused(app.click("Go"), code);
  expect(ui.received).toEqual([]);
});

test("a target that is drawn anew just before its click is found again", async () => {
  const { app, ui } = await open(() => [button("Go")]);
  using input = vi.spyOn(MemoryDriver.prototype, "input").mockRejectedValueOnce(new PalpaError("stale", "The element went just now."));
  await app.click("Go");
  expect([ui.received, input.mock.calls.length]).toEqual([["click Go"], 2]);
});

test("a disabled control is waited for", async () => {
  const { app, ui } = await open(() => [button("Go", undefined, { states: ["disabled"] })]);
  setTimeout(() => set(ui.named("Go"), "disabled", false), 2000);
  await app.click("Go");
  expect(ui.received).toEqual(["click Go"]);
});

test("fill replaces, type adds, clear empties, and submit ends with Enter", async () => {
  const { app, ui } = await open(() => [field("Name", { value: "old", onEnter: (app, { value }) => app.say(value) })]);
  expect((await app.fill("Name", "Ad")).value).toBe("Ad");
  expect((await app.type("Name", "a")).value).toBe("Ada");
  expect((await app.clear("Name")).value).toBe("");
  await app.submit("Name", "Bo");
  expect(ui.status.name).toBe("Bo");
});

test("a field may reformat its text, but not cut it", async () => {
  const { app } = await open(() => [
    field("Card", { format: (value) => value.replace(/\d{4}(?=\d)/g, "$& ") }),
    field("Code", { format: (value) => value.slice(0, 4) }),
  ]);
  expect((await app.fill("Card", "12345678")).value).toBe("1234 5678");
  await refused(app.fill("Code", "123456"), "not_applied", /"1234" after "123456"/);
  await refused(app.type("Code", "9"), "not_applied");
});

test("a group stands for its one field, and a read-only field is refused", async () => {
  const { app, ui } = await open(() => [group("Address", field("Street")), field("Serial", { states: ["readonly"] })]);
  await app.fill("Address", "Elm");
  await refused(app.fill("Serial", "x"), "not_editable");
  expect(ui.received).toEqual(["fill Street Elm"]);
});

test("a password is checked by its length, and never shown", async () => {
  const { app } = await open(() => [
    field("Key", { states: ["editable", "password"], onChange: (ui, { value }) => ui.say(`Got ${value}`) }),
  ]);
  expect(JSON.stringify(await app.fill("Key", "hunter2!x"))).not.toContain("hunter2");
});

test("press sends each chord", async () => {
  const { app, ui } = await open(() => []);
  await app.press("Tab Enter");
  expect(ui.received).toEqual(["press Tab", "press Enter"]);
});

test("an item of a list stands for its one switch", async () => {
  const { app } = await open(() => [el("listbox", "", {}, el("option", "Restore session", {}, checkbox("")))]);
  await app.check("Restore session");
  await app.expect("checkbox", { state: "checked" });
});

test("check and uncheck click only if the state differs, and read it back", async () => {
  const { app, ui } = await open(() => [checkbox("Mail"), checkbox("Stuck", { onChange: (_, box) => set(box, "checked", false) })]);
  await app.check("Mail");
  expect((await app.check("Mail")).note).toBe("already checked");
  await app.uncheck("Mail");
  expect(ui.received).toEqual(["click Mail", "click Mail"]);
  await refused(app.check("Stuck"), "not_applied");
});

test("select chooses by name, and lists what is offered when the name is wrong", async () => {
  const { app, ui } = await open(() => [combo("Colour", ["Red", "Blue"])]);
  expect((await app.select("Colour", "blue")).value).toBe("Blue");
  await refused(app.select("Colour", "Pink"), "not_found", /"Red"/);
  expect(ui.received).toEqual(["select Colour Blue"]);
});

test("a choice that the app ignores is not applied", async () => {
  const { app } = await open(() => [combo("Colour", ["Red", "Blue"], { format: () => "Red" })]);
  await refused(app.select("Colour", "Blue"), "not_applied");
});

test("expand and collapse", async () => {
  const { app, ui } = await open(() => [el("button", "More", { states: ["collapsed"] })]);
  await app.expand("More");
  expect(is(ui.named("More"), "expanded")).toBe(true);
  await app.collapse("More");
  expect(is(ui.named("More"), "collapsed")).toBe(true);
});

test("accept and dismiss press the dialog's own buttons, and notice one that stays open", async () => {
  const { app, ui } = await open(() => [
    dialog(
      "Sure?",
      button("Yes"),
      button("No", (app) => app.replace(app.named("Sure?"))),
    ),
  ]);
  await refused(app.accept(), "not_applied", /still open/);
  await app.dismiss();
  expect(ui.received).toEqual(["click Yes", "click No"]);
});

test("accept waits for a dialog that shows that it is at work", async () => {
  const { app } = await open(() => [
    dialog(
      "New",
      button("Create", (ui) => {
        ui.named("Create").name = "Loading";
        setTimeout(() => ui.replace(ui.named("New")), 3000);
      }),
    ),
  ]);
  await app.accept();
  await app.expect("dialog", { count: 0, timeout_ms: 0 });
});

test("drag ends on its second target", async () => {
  const { app, ui } = await open(() => [button("Card", undefined, { onDrag: (app, to) => app.say(to.name) }), text("Bin")]);
  await app.drag("Card", "Bin");
  expect(ui.status.name).toBe("Bin");
});

test("upload needs files that exist", async () => {
  const { app, ui } = await open(() => [button("Attach")]);
  await refused(app.upload("Attach", "no-such-file"), "bad_input");
  await app.upload("Attach", "package.json");
  expect(ui.received).toEqual(["upload Attach"]);
});

const longList = (length: number) => () => [
  table(
    "Rows",
    [],
    Array.from({ length }, (_, n) => row([`Row ${n}`])),
    { pageSize: 10, scroll: 20 },
  ),
];

test("scroll sweeps a virtual list for its target, and puts it back if there is none", async () => {
  const { app, ui } = await open(longList(200));
  await refused(app.scroll('row "Row 999"'), "not_found");
  expect(ui.named("Rows").scroll).toBe(20);
  await app.scroll('row "Row 3"');
  await app.click('row "Row 3"');
  expect(ui.received).toEqual(["click Row 3"]);
});

test("a sweep that runs out of time says so", async () => {
  const { app, ui } = await open(longList(2000));
  ui.named("Rows").pageMs = 1000;
  await refused(app.scroll('row "Row 1999"'), "timeout", /time for scrolling ran out/);
});

test("a target that scrolling makes the list reuse is refused", async () => {
  const rows = [row(["Ada"], {}, button("Edit", undefined, { onScrolledTo: () => rewrite(rows[0], ["Bo"]) }))];
  const { app, ui } = await open(() => [table("People", [], rows)]);
  await refused(app.click('row "Ada" >> Edit'), "not_found");
  expect(ui.received).toEqual([]);
});

test.each([
  ["uncheck", "Small", undefined, "bad_input"],
  ["select", "Plan", "Staff", "disabled"],
  ["select", "Plan", "Retired", "not_found"],
  ["select", "Plan", "Basic", "ambiguous"],
  ["type", "Serial", "x", "not_editable"],
])("%s %s %s can be known to fail, and is refused as %s", async (action, target, value, code) => {
  const option = (name: string, own) => el("option", name, { states: ["hidden"], ...own });
  const { app, ui } = await open(() => [
    el("radio", "Small", { states: ["checked"] }),
    combo("Plan", ["Basic", "Basic", option("Staff", { states: ["hidden", "disabled"] }), option("Retired", { withheld: true })]),
    field("Serial", { states: ["readonly"] }),
  ]);
  await refused(app.act({ action, target, value }), code);
  expect(ui.received).toEqual([]);
});

test("a group or a place tells apart items of one name", async () => {
  const state = (name: string) => group(name, el("option", "Portland", { states: ["hidden"] }));
  const { app } = await open(() => [combo("Town", ["None", state("Maine"), state("Oregon")])]);
  await refused(app.select("Town", "Portland"), "ambiguous", /"Maine > Portland".*"Oregon > Portland"/);
  expect((await app.select("Town", "Oregon > Portland")).value).toBe("Portland");
  expect((await app.select("Town", "Portland [nth=1]")).value).toBe("Portland");
});

test("select does not click a button just to see whether it opens", async () => {
  const { app, ui } = await open(() => [button("Send")]);
  await refused(app.select("Send", "Keep as draft"), "bad_input", /does not say that it opens/);
  expect(ui.received).toEqual(["hover Send"]);
  await expect(app.select("Send", "Keep as draft")).rejects.not.toHaveProperty("partialResult", expect.anything());
});

test("any node can start a drag, so two matches are ambiguous", async () => {
  const { app } = await open(() => [el("tab", "a.png"), text("a.png"), text("Bin")]);
  await refused(app.drag("a.png", "Bin"), "ambiguous");
});

test("typing notices that the focus was taken, unless boxes share the text", async () => {
  const passOn = (to: string, after: number) => ({ onChange: (ui, { value }) => value.length === after && ui.focus(ui.named(to)) });
  const { app } = await open(() => [field("User"), field("Phrase", passOn("User", 2)), field("One", passOn("Two", 1)), field("Two")]);
  await refused(app.type("Phrase", "plum"), "not_applied", /lost the focus/);
  await app.type("One", "42");
});

test("a spin box keeps its old value if it cannot hold the new one", async () => {
  const clamped = (value: string) => `${Math.min(99, Number.parseInt(value, 10))} px`;
  const { app, ui } = await open(() => [el("spinbutton", "Width", { value: "5 px", states: ["editable"], format: clamped })]);
  await app.fill("Width", "007");
  await app.expect("Width", { value: "7" });
  await refused(app.fill("Width", "500"), "not_applied");
  expect(ui.named("Width").value).toBe("7 px");
});

test("a change that the app undoes while palpa waits is not applied", async () => {
  const undo = (ui, self) => setTimeout(() => Object.assign(self, { value: "" }) && ui.say("Checked"), 300);
  const { app } = await open(() => [field("Name", { onChange: undo })]);
  await refused(app.fill("Name", "Ada", { expect: "Checked" }), "not_applied", /undid/);
});

test("a pixel of a screenshot is refused once the layout has changed", async () => {
  const { app, ui } = await open(() => []);
  const { frame } = await app.screenshot();
  ui.window.bounds.width = 700;
  await refused(app.click({ frame, x: 5, y: 5 }), "stale");
});
