import { expect, test } from "vitest";
import { connect, refused } from "./memory/open.ts";
import { button, el, field, row, table, text } from "./memory/widget.ts";

const TRICKY = 'a "b" \\n >> button';
const screen = () => [
  text("Order 4711 was placed", { id: "order" }),
  text(TRICKY, { id: "odd" }),
  button(TRICKY),
  field("Search"),
  text("s3cr3t-value", { id: "key" }),
];

test("a value that is kept goes into later calls, and stays a variable in the recording", async () => {
  const { call, act, ui } = await connect(screen);
  expect((await call("read", { target: "id=order", into: "ORDER", matches: "Order (\\d+)" })).text).toContain('kept ${ORDER} = "4711"');
  await act("fill", "Search", { value: "no. ${ORDER}" });
  expect(ui.named("Search").value).toBe("no. 4711");
  const { result } = await call("scenario", { action: "save", name: "kept" });
  expect(result.text).toMatch(/into: ORDER[\s\S]*value: 'no. \$\{ORDER\}'/);
  expect((await call("run", { scenario: "kept" })).failed).toBe(false);
});

test.each(['button "${ODD}"', "${ODD}", "button ${ODD}", "button [name=${ODD}]", "button /^${ODD}$/"])(
  "a kept value is text in %s",
  async (target) => {
    const { call, ui } = await connect(screen);
    const { text } = await call("run", { steps: JSON.stringify([{ read: { target: "id=odd", into: "ODD" } }, { click: target }]) });
    expect(ui.received, text).toEqual([`click ${TRICKY}`]);
  },
);

test("a pattern that finds nothing fails, and a name that no step sets is refused before the first step", async () => {
  const { call, ui } = await connect(screen);
  await refused(call("read", { target: "id=order", into: "ORDER", matches: "Invoice (\\d+)" }), "expectation_failed", /Order 4711/);
  const steps = JSON.stringify([{ click: "Search" }, { type: "${ORDER}" }, { read: { target: "id=order", into: "ORDER" } }]);
  const { call: strict } = await connect(screen, {}, { frontend: "cli" });
  await refused(strict("run", { steps }), "bad_input", /ORDER is not set/);
  expect(ui.received).toEqual([]);
});

test("a kept secret stays a secret, and still goes in", async () => {
  const { call, act, ui } = await connect(screen);
  const replies = [await call("read", { target: "id=key", into: "API_TOKEN" }), await act("fill", "Search", { value: "${API_TOKEN}" })];
  expect(JSON.stringify(replies)).not.toContain("s3cr3t");
  expect(ui.named("Search").value).toBe("s3cr3t-value");
});

test("in_view counts only what is on screen", async () => {
  const { call } = await connect(() => [text("Top"), text("Bottom", { states: ["offscreen"] })]);
  for (const claim of [{ target: "Bottom" }, { text: "Bottom" }]) {
    await call("expect", claim);
    await call("expect", { ...claim, in_view: true, not: true });
    await refused(call("expect", { ...claim, in_view: true }), "expectation_failed", /in view/);
  }
  await call("expect", { text: "Top", in_view: true });
});

test.each([
  [button("Go", undefined, { id: "cb8d73fdccd7cae9" }), 'button "Go"'],
  [button("Go", undefined, { id: "V1StGXR8_Z5jd" }), 'button "Go"'],
  [button("Go", undefined, { id: "qiw+Koa=" }), 'button "Go"'],
  [button("Go", undefined, { id: "address-line2" }), "id=address-line2"],
  [button("Inbox (3)"), 'button ~"Inbox"'],
  [button("Saved at 10:42"), 'button ~"Saved at"'],
  [button("Saved 2 Jan 2027 10:42"), 'button ~"Saved"'],
  [button("Saved Jan 2, 2027"), 'button ~"Saved"'],
  [button("Saved Wednesday, 6 January 2027"), 'button ~"Saved"'],
  [button("Saved 02.01.2027"), 'button ~"Saved"'],
  [el("treeitem", "y2 Axis 2 Jan 2027", { cells: ["y2", "Axis", "2 Jan 2027"] }), 'treeitem "y2"'],
])("a saved selector uses nothing that changes between runs: %#", async (widget, selector) => {
  const { call } = await connect(() => [widget]);
  expect((await call("scenario", { action: "draft" })).result.controls[0].selector).toBe(selector);
});

test("into keeps all rows, and not only the page that is shown", async () => {
  const { call } = await connect(() => [
    table(
      "Parts",
      ["Name"],
      Array.from({ length: 300 }, (_, n) => row([`Part ${n}`])),
    ),
  ]);
  const { result } = await call("read", { target: "table", into: "ALL" });
  expect(result.kept.ALL.split("\n")).toHaveLength(300);
});

test("a saved selector does not go by the date in its window's title", async () => {
  const { call } = await connect(() => [el("dialog", "Monday, 4 January 2027", {}, button("Star")), button("Star")]);
  expect((await call("scenario", { action: "draft" })).result.controls[0].selector).toBe('dialog >> button "Star"');
});
