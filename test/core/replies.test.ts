import { expect, test } from "vitest";
import { connect } from "./memory/open.ts";
import { button, el, field, group, row, table, text } from "./memory/widget.ts";

async function replyTo(handler, ...widgets) {
  const { act } = await connect(() => [button("Go", handler), ...widgets]);
  return (await act("click", "Go")).text;
}

test("a reply tells what changed, appeared and went", async () => {
  const reply = await replyTo((ui) => {
    ui.say("Done");
    ui.replace(ui.named("Old"), button("New"));
  }, button("Old"));
  expect(reply).toMatch(/\n~ text "Done" \(was "Ready"\)\n\+ button "New" @e\d+\n- button "Old"$/);
});

test("what is drawn anew, exactly as it was, is no change", async () => {
  expect(await replyTo((ui) => ui.replace(ui.named("Same"), text("Same")), text("Same"))).toContain("nothing changed");
});

test("a control with no name is not taken for its like on the page that went", async () => {
  const page = (label: string) => el("generic", "", {}, text(label), el("checkbox", "", { states: ["unchecked"] }));
  const old = page("Sound");
  expect(await replyTo((ui) => ui.replace(old, page("Fold")), old)).toMatch(/\+ checkbox/);
});

test("a wrong menu item is answered with the items of menus", async () => {
  const { act } = await connect(() => [
    el("menu", "", {}, el("menuitem", "Cleared")),
    el("listbox", "Pages", {}, el("option", "Forecast")),
  ]);
  await expect(act("select", undefined, { value: "Clean" })).rejects.toThrow(/Choose from "Cleared"\./);
});

test("a wrong item of an open menu is not answered with the titles of the bar", async () => {
  const file = el("menuitem", "File", { states: ["expanded"] }, el("menuitem", "Export"));
  const { act } = await connect(() => [el("menubar", "", {}, file, el("menuitem", "Edit"))]);
  await expect(act("select", undefined, { value: "File > Import" })).rejects.toThrow(/Choose from "Export"\./);
});

test("what appears is told whole, also where its like has gone elsewhere", async () => {
  const [old, fresh] = ["Header", "Profiles"].map((name) => group(name, button("Ada"), button(`${name} menu`)));
  expect(await replyTo((ui) => ui.replace(old, fresh), old)).toMatch(/\+ +button "Ada"/);
});

test("when all cards are drawn anew, the controls that appear are those of the new card", async () => {
  const card = (heading) => el("article", "", { heading, cells: [heading] }, el("heading", heading), group("Actions", button("Delete")));
  const { act, call } = await connect(() => [
    button("Go", (ui) => ui.replace(ui.named("Cards"), group("Cards", card("New"), card("Old")))),
    group("Cards", card("Old")),
  ]);
  const [ref] = /(?<=button "Delete" )@e\d+/.exec((await act("click", "Go")).text);
  expect((await call("snapshot", {})).text.split('heading "Old"')[0]).toContain(`"Delete" ${ref}`);
});

test("a number that ticks by itself is only counted, and a new word in its place is told", async () => {
  const gauges = ["Speed 1,200 rpm", "Temperature -0.5"].map((name) => Object.assign(text(name), { ticking: true }));
  const reply = await replyTo(
    (ui) => {
      Object.assign(ui.named("Temperature -0.5"), { name: "Temperature 10.25" });
      Object.assign(ui.named("Speed 1,200 rpm"), { name: "Stalled" });
      Object.assign(ui.named("3 alarms"), { name: "2 alarms" });
    },
    ...gauges,
    text("3 alarms"),
  );
  expect(reply).toMatch(/\n~ text "Stalled" .*\n~ text "2 alarms" .*\n… 1 ticking value left out$/);
});

test("a new order is a change", async () => {
  const reply = await replyTo((ui) => ui.named("Steps").children.reverse(), group("Steps", text("One"), text("Two")));
  expect(reply).toContain('in a new order: "Two", "One"');
});

test("an error that the app logs is counted", async () => {
  expect(await replyTo((ui) => ui.link.log({ source: "console", level: "error", text: "boom" }))).toContain("1 console error");
});

test("text from the app cannot pass for a line of the reply", async () => {
  expect(await replyTo((ui) => ui.say("x\nerror denied: no"))).not.toMatch(/^error/m);
});

const many = (length: number, make) => Array.from({ length }, (_, n) => make(n));

test("a flood of changes stays within the budget, and says what was left out", async () => {
  const reply = await replyTo((ui) => ui.add(group("Flood", ...many(600, (n) => text(`Line ${n} ${"x".repeat(50)}`)))));
  expect(reply.length).toBeLessThan(10_000);
  expect(reply).toMatch(/\d+ more lines changed/);
});

test.each([
  ["snapshot", {}, () => many(600, (n) => button(`Button ${n} ${"x".repeat(50)}`))],
  ["read", { target: "Log" }, () => [field("Log", { value: many(5000, (n) => `Line ${n}`).join("\n") })]],
  [
    "read",
    { target: "Rows" },
    () => [
      table(
        "Rows",
        [],
        many(300, (n) => row([`Row ${n}`, "x".repeat(99)])),
      ),
    ],
  ],
  ["find", { target: "button" }, () => many(100, (n) => button(`Button ${n}`))],
])("%s %j comes a page at a time", async (command, input, build) => {
  const { call } = await connect(build);
  const first = await call(command, input);
  expect(first.text.length).toBeLessThan(10_000);
  expect(first.text).toContain(`offset=${first.result.next_offset}`);
  expect((await call(command, { ...input, offset: first.result.next_offset })).text).not.toBe(first.text);
});

test("a change at the end of a long text is shown", async () => {
  const long = text("word ".repeat(130));
  expect(await replyTo(() => Object.assign(long, { name: `${long.name}PAYMENT FAILED` }), long)).toMatch(/~ text "….*PAYMENT FAILED"/);
});

test("scrolling is a change, and so is a new picture of a canvas", async () => {
  expect(await replyTo((ui) => ui.named("Notes").scroll++, field("Notes"))).toMatch(/"Notes" @e\d+ scrolled/);
  const { act } = await connect(() => [button("Chart", (ui) => Object.assign(ui.named("Chart"), { shade: 99 }), { states: ["pixels"] })]);
  expect((await act("click", "Chart")).text).toContain("its picture changed");
  expect((await act("click", "Chart")).text).toContain("nothing changed");
});

test("a field that is emptied as it loses the focus is told", async () => {
  const { act } = await connect(() => [field("Date", { onBlur: (_, self) => Object.assign(self, { value: "" }) }), button("Go")]);
  await act("fill", "Date", { value: "soon" });
  expect((await act("click", "Go")).text).toContain("emptied as it lost the focus");
});

test("an error after input says what was sent and what changed", async () => {
  const { act } = await connect(() => [button("Pay", (ui) => ui.say("Declined"))]);
  await expect(act("click", "Pay", { expect: "Paid" })).rejects.toThrow(/\nalready sent: click on button "Pay"\n~ text "Declined"/);
});

test("an item answers to one of its texts, and an event that repeats is told once", async () => {
  const onClick = (ui) => [1, 2, 3].map(() => ui.link.event({ kind: "app_error", text: "boom" }));
  const { act } = await connect(() => [el("listitem", "AL Ada Lovelace", { cells: ["AL", "Ada Lovelace"], onClick })]);
  expect((await act("click", "Ada Lovelace")).text).toMatch(/^done: click listitem .*\napp error: "boom", 3 times$/);
});

test("two items that match are ambiguous, though only one says that it takes clicks", async () => {
  const { act } = await connect(() => [el("listitem", "Evening"), el("listitem", "Gamma Evening", { states: ["clickable"] })]);
  await expect(act("click", 'listitem ~"Evening"')).rejects.toMatchObject({ code: "ambiguous" });
});

test("a word that was taken for a role is offered in quotes", async () => {
  const { act } = await connect(() => [button("search")]);
  await expect(act("click", "search")).rejects.toThrow('search is a role here. For the name, write "search" in quotes.');
});
