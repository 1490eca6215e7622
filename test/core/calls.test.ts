import { expect, test } from "vitest";
import { connect, refused, uiOf } from "./memory/open.ts";
import { button, field } from "./memory/widget.ts";

const busyFor = (ms: number) => () => [button("Work", (ui) => Object.assign(ui, { busyUntil: Date.now() + ms }).say("Worked"))];

test("a cancelled call ends, and sends nothing afterwards", async () => {
  const { call, ui } = await connect(() => []);
  const stop = new AbortController();
  setTimeout(() => stop.abort(), 500);
  setTimeout(() => ui.add(button("Go")), 1000);
  await refused(call("act", { action: "click", target: "Go" }, stop.signal), "timeout", /cancelled/);
  await call("expect", { target: "Go" });
  expect(ui.received).toEqual([]);
});

test("calls on one app run in the order in which they came", async () => {
  const { act, ui } = await connect(() => [button("Second")]);
  setTimeout(() => ui.add(button("First")), 1000);
  await Promise.all([act("click", "First"), act("click", "Second")]);
  expect(ui.received).toEqual(["click First", "click Second"]);
});

test("a long handler becomes a task, whose result comes later", async () => {
  const { act, call } = await connect(busyFor(30_000));
  const { result } = await act("click", "Work");
  expect(result.status).toBe("running");
  expect((await call("task", { id: result.task })).text).toContain("Worked");
});

test("an app that stays silent is hung", async () => {
  const { call, ui } = await connect(() => []);
  ui.busyUntil = Number.POSITIVE_INFINITY;
  await refused(call("snapshot"), "app_hung");
});

test("a clean exit is no failure, and any other is", async () => {
  const exiting = (status) => connect(() => [button("Go", (ui) => ui.exit(status))]);
  expect((await (await exiting({ exit_code: 0 })).act("click", "Go")).text).toContain("exited with code 0");
  await refused((await exiting({ signal: "SIGSEGV" })).act("click", "Go"), "app_gone", /SIGSEGV/);
});

test("a recording replays with selectors for refs and variables for secrets, and without what was refused", async () => {
  const { act, call, memory } = await connect(() => [
    field("Name"),
    field("Password", { states: ["editable", "password"] }),
    button("Save"),
  ]);
  await act("fill", (await call("find", { target: "Name" })).result.matches[0].ref, { value: "Ada" });
  await refused(act("click", "Nothing"), "not_found");
  await act("click", "Save");
  await call("scenario", { action: "save", name: "plain" });
  await act("fill", "Password", { value: "hunter2!x" });
  expect((await call("scenario", { action: "save", name: "secret" })).result.text).toMatch(/value: '\$\{PASSWORD\}'/);
  expect((await call("run", { scenario: "plain" })).failed).toBe(false);
  expect(uiOf(memory).received).toEqual(["fill Name Ada", "click Save"]);
});

test("a retry never sends a delivered action again", async () => {
  const { call, ui } = await connect(() => [button("Pay")]);
  expect((await call("run", { steps: "- click: { target: Pay, expect: Paid, retry: 2 }" })).failed).toBe(true);
  expect(ui.received).toEqual(["click Pay"]);
});
