import { expect, test } from "vitest";
import { open, refOf, refused } from "./memory/open.ts";
import { button, el, group, rewrite, row, table } from "./memory/widget.ts";

async function rowsWithEdit(...cells) {
  const rows = cells.map((each) => row(each, {}, button("Edit")));
  const opened = await open(() => [table("Jobs", [], rows)]);
  return { ...opened, rows, edit: await refOf(opened.app, "row [nth=1] >> button") };
}

test("a ref to a reused row is refused", async () => {
  const { app, ui, rows, edit } = await rowsWithEdit(["1", "Ada", "idle"], ["2", "Bo", "idle"]);
  rewrite(rows[0], ["3", "Cy", "idle"]);
  await refused(app.click(edit), "stale", /Ada.*Cy/);
  expect(ui.received).toEqual([]);
});

test("a later cell may change while the row stays the same", async () => {
  const { app, ui, rows, edit } = await rowsWithEdit(["1", "Ada", "idle"], ["2", "Bo", "idle"]);
  rewrite(rows[0], ["1", "Ada", "running"]);
  await app.click(edit);
  expect(ui.received).toEqual(["click Edit"]);
});

test("a later cell may not change if a sibling has the same leading cells", async () => {
  const { app, rows, edit } = await rowsWithEdit(["Ada", "Paris"], ["Ada", "Rome"]);
  rewrite(rows[0], ["Ada", "Oslo"]);
  await refused(app.click(edit), "stale");
});

test("a ref follows to an identical replacement", async () => {
  const { app, ui } = await open(() => [button("Go")]);
  const ref = await refOf(app, "Go");
  ui.replace(
    ui.named("Go"),
    button("Go", () => ui.say("the new one")),
  );
  await app.click(ref);
  expect(ui.status.name).toBe("the new one");
});

test("a ref does not follow to its like in another group, or to one of two", async () => {
  const { app, ui } = await open(() => [group("A", button("Go")), group("B", button("Go"))]);
  const ref = await refOf(app, "A >> Go");
  ui.named("A").children = [];
  await refused(app.click(ref), "stale");
  ui.named("A").children = [button("Go"), button("Go")];
  await refused(app.click(ref), "stale");
});

test("a renamed control can be read by its ref, but not clicked", async () => {
  const { app, ui } = await open(() => [button("Start")]);
  const ref = await refOf(app, "Start");
  ui.named("Start").name = "Stop";
  expect((await app.read(ref)).text).toBe("Stop");
  await refused(app.click(ref), "stale", /Start.*Stop/);
});

test("a ref that was never shown is not found", async () => {
  const { app } = await open(() => []);
  await refused(app.click("@e999"), "not_found");
});

test.each([
  [
    ["09:00", "Free"],
    ["14:00", "Free"],
  ],
  [
    ["10%", "Discount"],
    ["20%", "Discount"],
  ],
  [["Slot 09:00"], ["Slot 14:00"]],
  [
    ["5 min", "Tea"],
    ["7 min", "Tea"],
  ],
])("a time or a percentage identifies a row: %j is not %j", async (first, second) => {
  const { app, ui, rows, edit } = await rowsWithEdit(first, second);
  ui.replace(rows[0]);
  await refused(app.click(edit), "stale");
});

test("a ref does not move to a twin that was there all along", async () => {
  const { app, ui, rows, edit } = await rowsWithEdit(["Milk"], ["Milk"]);
  ui.replace(rows[0]);
  await refused(app.click(edit), "stale");
});

test("a card is identified by its heading, whatever stands before it", async () => {
  const card = el("article", "", { cells: ["New", "Lamp", "12 €"], heading: "Lamp" }, button("Buy"));
  const { app } = await open(() => [card]);
  const buy = await refOf(app, "Buy");
  card.cells = ["Sale", "Lamp", "9 €"];
  await app.click(buy);
  Object.assign(card, { cells: ["New", "Desk", "12 €"], heading: "Desk" });
  await refused(app.click(buy), "stale");
});
