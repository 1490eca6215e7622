import { expect, test } from "vitest";
import { connect, open, refused, screen, uiOf } from "./memory/open.ts";
import { button, field } from "./memory/widget.ts";

const ending = (status) => () => [button("Later", (ui) => setTimeout(() => ui.exit(status), 500)), button("Now", (ui) => ui.exit(status))];
const loading = (status: number) => () => [button("Save", (ui) => ui.link.navigated({ url: "http://shop.test/save", status }))];
const run = async (build, steps: string) => (await (await connect(build)).call("run", { steps })).text;

test.each([
  [{ signal: "SIGSEGV" }, "[click: Later, wait: 1s]", /step 2 of 2 failed/],
  [{ signal: "SIGSEGV" }, "[click: Later, { wait: 1s, optional: true }]", /step 2 of 2 failed/],
  [{ signal: "SIGSEGV" }, "[click: Later, wait: 1s, expect: { exit_code: 0, not: true }]", /SIGSEGV/],
  [{ exit_code: 3 }, "[click: Later, wait: 1s]", /exited with code 3/],
  [{ exit_code: 3 }, "[click: Later, wait: 1s, expect: { exit_code: 3 }]", /3 steps done/],
  [{ exit_code: 3 }, "[click: Now, expect: { exit_code: 3 }]", /2 steps done/],
  [{ exit_code: 0 }, "[click: Later, wait: 1s]", /2 steps done/],
  [{ exit_code: 3 }, "[click: Later, close, wait: 1s]", /3 steps done/],
])("an app that ends with %j under %s gives %s", async (status, steps, outcome) => {
  expect(await run(ending(status), steps)).toMatch(outcome);
});

test("a scenario fails when an app that is not in use dies", async () => {
  const other = screen(() => [button("Go")]);
  expect(await run(ending({ signal: "SIGABRT" }), `[click: Later, open: { memory: ${other} }, wait: 1s, click: Go]`)).toMatch(
    /SIGABRT[\s\S]*step 3 of 4 failed/,
  );
});

test.each([
  [500, "click: Save", /answered 500[\s\S]*step 1 of 1 failed/],
  [500, "click: { target: Save, expect_status: 500 }", /1 step done/],
  [200, "click: { target: Save, expect_status: 500 }", /answered 200, not 500/],
  [404, "click: Save", /warning: .*answered 404[\s\S]*1 step done/],
])("a navigation that ends in %s under %s gives %s", async (status, step, outcome) => {
  expect(await run(loading(status), `- ${step}`)).toMatch(outcome);
});

test("the library's run throws on a failed step", async () => {
  const { app } = await open(() => []);
  await refused(app.run({ steps: "- click: Nothing" }), "not_found", /step 1 of 1 failed/);
});

test("a batch holds its app until it ends, also as a task", async () => {
  const { call, act, ui } = await connect(() => [field("A"), field("B")], { call_wait_ms: 1000 });
  const { result } = await call("run", { steps: "[click: A, wait: 3s, type: mine]" });
  const click = await act("click", "B");
  for (const id of [result.task, click.result.task]) await call("task", { id, wait_ms: 9000 });
  expect(ui.received).toEqual(["click A", "type mine", "click B"]);
});

test("a busy app gets the step's whole timeout", async () => {
  const { app, ui } = await open(() => []);
  ui.busyUntil = Date.now() + 20_000;
  await app.expect({ text: "Ready", timeout_ms: 40_000 });
});

test("a call that failed after its input stays in the recording, with a warning", async () => {
  const { call, act, memory } = await connect(() => [
    field("Code", { format: (value) => value.slice(0, 4) }),
    ...loading(500)(),
    ...ending({ signal: "SIGSEGV" })(),
  ]);
  await refused(act("fill", "Code", { value: "123456" }), "not_applied");
  await refused(act("click", "Save"), "expectation_failed");
  await refused(act("click", "Now"), "app_gone");
  const { result } = await call("scenario", { action: "save", name: "kept" });
  expect(result.caveats).toHaveLength(3);
  expect((await call("run", { steps: result.text })).text).toMatch(/SIGSEGV[\s\S]*step 4 of 4 failed/);
  expect(uiOf(memory).received).toEqual(["fill Code 123456", "click Save", "click Now"]);
});

test("a fault of palpa's own is internal", async () => {
  const { app, ui } = await open(() => [button("Go")]);
  ui.named("Go").states = undefined;
  await refused(app.snapshot(), "internal");
});

test("the usual timeout starts anew when a page arrives, and a timeout that was given does not", async () => {
  const slowly = () => [
    button("Create", (ui) => {
      setTimeout(() => ui.link.navigated({ url: "http://shop.test/project", status: 200 }), 4000);
      setTimeout(() => ui.say("4 rows"), 7000);
    }),
  ];
  expect(await run(slowly, "[click: Create, expect: { text: 4 rows }]")).toMatch(/2 steps done/);
  expect(await run(slowly, "[click: Create, expect: { text: 4 rows, timeout_ms: 6000 }]")).toMatch(/step 2 of 2 failed/);
});

test("save warns of a check that failed and never passed, which the scenario lacks", async () => {
  const { call, act } = await connect(() => [button("Go", (ui) => ui.say("Gone"))]);
  for (const text of ["Gone", "Exported"]) await refused(call("expect", { text }), "expectation_failed");
  await act("click", "Go");
  await call("expect", { text: "Gone" });
  expect((await call("scenario", { action: "save", name: "checked" })).result.caveats).toEqual([expect.stringContaining("Exported")]);
});
