import { expect, test } from "vitest";
import { open, refused } from "./memory/open.ts";
import { button, dialog, el, field, group, row, table, text } from "./memory/widget.ts";

const form = () => [
  field("Name:", { id: "user-name" }),
  button("Save", undefined, { properties: { tone: "primary" } }),
  button("Save as…", undefined, { states: ["disabled"] }),
  button("Ghost", undefined, { states: ["hidden"] }),
  group("Billing", button("Change")),
  group("Shipping", button("Change")),
  table("People", ["Name", "Age"], [row(["Ada", "36"]), row(["Adam", "3"])]),
];

test.each([
  ["name", ["Name:"]],
  ['button "SAVE"', ["Save"]],
  ['button "Save as"', ["Save as…"]],
  ['button ~"sav"', ["Save", "Save as…"]],
  ['button ~"sav" [enabled]', ["Save"]],
  ['button ~"sav" [!enabled]', ["Save as…"]],
  ['button ~"sav" [nth=2]', ["Save as…"]],
  ["button /^S.ve$/", ["Save"]],
  ["button [tone=primary]", ["Save"]],
  ["id=user-*", ["Name:"]],
  ["id=user", []],
  ["id='user-name'", ["Name:"]],
  ["button [tone='primary']", ["Save"]],
  ["name='Save'", ["Save"]],
  ['group "Billing" >> button', ["Change"]],
  ['row [cell="Ada"]', ["Ada 36"]],
  ["Ghost", []],
  ["button [hidden]", ["Ghost"]],
])("%s matches %j", async (selector, names) => {
  const { app } = await open(form);
  expect((await app.find(selector)).matches.map(({ name }) => name)).toEqual(names);
});

test("two matches are refused, with a selector for each", async () => {
  const { app, ui } = await open(form);
  await refused(app.click("Change"), "ambiguous", /group "Billing" >> button "Change".*\n.*group "Shipping" >> button "Change"/);
  expect(ui.received).toEqual([]);
});

test("of several matches, the one that can take the action is meant", async () => {
  const { app, ui } = await open(() => [el("heading", "Search"), field("Search"), button("Search")]);
  await app.fill("Search", "lamps");
  expect(ui.focused.role).toBe("textbox");
});

test("a match in the active dialog wins over one in another", async () => {
  const editor = (name, states) =>
    el(
      "dialog",
      name,
      { states },
      button("OK", (ui) => ui.say(`Saved ${name}`)),
    );
  const { app } = await open(() => [editor("Person", []), editor("Event", ["active"])]);
  await app.click("OK", { expect: '"Saved Event"' });
});

test("a match in a modal dialog wins over one behind it", async () => {
  const { app, ui } = await open(() => [
    button("OK"),
    dialog(
      "Sure?",
      button("OK", (app) => app.say("inside")),
    ),
  ]);
  await app.click("OK");
  expect(ui.status.name).toBe("inside");
});

test("a miss names what is near, and a hidden match says that it is hidden", async () => {
  const { app } = await open(form);
  await refused(app.click("Sove"), "not_found", /Nearest: button "Save"/);
  await refused(app.click("Ghost"), "hidden");
});

test("a selector waits for its element, but no longer than the timeout", async () => {
  const { app, ui } = await open(() => [text("Loading")]);
  setTimeout(() => ui.add(button("Go")), 3000);
  await refused(app.click("Go", { timeout_ms: 1000 }), "not_found");
  await app.click("Go");
  expect(ui.received).toEqual(["click Go"]);
});

test("of names that differ only in case, the one in the very case is meant", async () => {
  const { app, ui } = await open(() => [button("OK"), button("ok")]);
  await app.click("ok");
  expect(ui.received).toEqual(["click ok"]);
});

test.each([
  ['buton "Save"', 'button "Save"'],
  ['Button "Save"', 'button "Save"'],
  ['input "Name"', 'textbox "Name"'],
  ["text=Save", '~"Save"'],
  ['role=button[name="Save"]', 'button "Save"'],
  ["data-testid=save", 'id="save"'],
  ['button:has-text("Save")', 'button ~"Save"'],
  ["//button[text()='Save']", 'button "Save"'],
  ["xpath=//*[@id='save']", 'id="save"'],
  ["getByRole('button', { name: 'Save' })", 'button "Save"'],
  ["dialog >> text=Save", '~"Save"'],
])("%s is refused, with %s in its place", async (target, ours) => {
  const { app } = await open(form);
  await expect(app.expect({ target, state: "gone" })).rejects.toMatchObject({ code: "bad_input", details: { suggestions: [ours] } });
});

test.each(['Delete "a.txt"', "// a comment", 'name="text=Save"'])("%s is a name", async (target) => {
  const { app } = await open(() => [text(target.replace(/^name="(.*)"$/, "$1"))]);
  await app.expect(target);
});

test("a property that nothing has is refused", async () => {
  const { app } = await open(form);
  await refused(app.expect("button [tnoe=primary]", { not: true }), "bad_input", /tnoe/);
  await app.expect("button [tone=danger]", { not: true });
});

test("a negative check that holds only when taken literally is refused", async () => {
  const { app } = await open(() => [text("Error 5", { id: "msg" })]);
  await refused(app.expect("#msg", { state: "hidden" }), "bad_input", /id=msg/);
  await refused(app.expect({ text: "/Error|failed/", not: true }), "bad_input", /matches/);
  await app.expect('name="#msg"', { state: "hidden" });
  await app.expect({ text: "/Warning/", not: true });
  await app.expect({ matches: "Error \\d" });
});

test.each([
  ["button Save", 'button "Save"'],
  ["button 'Save'", 'button "Save"'],
  ["Button: Save", 'button "Save"'],
  ["button(“Save”)", 'button "Save"'],
  ["Save button", 'button "Save"'],
  ["'Save'", '"Save"'],
  ["row ~Ada", 'row ~"Ada"'],
  ["~'Sav'", '~"Sav"'],
  ['row "Ada"', 'row [cell="Ada"]'],
  ["*Sav*", "/Sav/"],
  ['button "^Sa.e$"', "button /^Sa.e$/"],
  ["Save|Open", "/Save|Open/"],
  ["table > row", "table >> row"],
  ["table row", "table >> row"],
  ['group "Billing" >> button Change', 'button "Change"'],
  ["button:disabled", "button [disabled]"],
  ["id: user-name", 'id="user-name"'],
  ["id=#user-name", 'id="user-name"'],
])("%s is not gone, since %s is there", async (target, ours) => {
  const { app } = await open(form);
  await expect(app.expect({ target, state: "gone" })).rejects.toMatchObject({ code: "bad_input", details: { suggestions: [ours] } });
});

test.each(["button Open", "Save*", 'row "Ad"', "Save | Open", 'name="button Save"', "e999"])("%s is gone", async (target) => {
  const { app } = await open(form);
  await app.expect({ target, state: "gone" });
});

test.each(["Button disabled", "Cell 36"])("%s is a name that only starts like a role, and is gone", async (target) => {
  const { app } = await open(form);
  await app.expect({ target, state: "gone" });
});

test("a ref without its sign is not gone, nor is a pattern without its slashes", async () => {
  const { app } = await open(form);
  const [{ ref }] = (await app.find("Save")).matches;
  for (const target of [ref.slice(1), `ref=${ref.slice(1)}`])
    await refused(app.expect({ target, state: "gone" }), "bad_input", RegExp(ref));
  for (const text of ["Save|Open", "Sa.*as", "*Sav*"]) await refused(app.expect({ text, not: true }), "bad_input", /matches/);
  await refused(app.expect({ matches: "/Save/", not: true }), "bad_input", /matches: 'Save'/);
});

test("of a control, its wrapper and its text with one name, the control is matched", async () => {
  const { app } = await open(() => [
    el("treeitem", "Docs", {}, group("Docs", text("Docs"))),
    el("link", "Top", {}, el("heading", "Top", {}, text("Top"))),
  ]);
  expect((await app.find("Docs")).matches.map(({ role }) => role)).toEqual(["treeitem"]);
  expect((await app.find("Top")).matches).toHaveLength(1);
});
