import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { project, shop } from "../support/clients.ts";

const SAVED = `version: 1
name: order
steps:
  - open: /
  - fill: { target: textbox "User", value: ada }
  - fill: { target: textbox "Password", value: '\${PASSWORD}' }
  - click: button "Sign in"
  - click: row ~"Teapot" >> button "Add"
  - fill: { target: Deliver to, value: Bo Lee }
  - click: button "Place order"
  - expect: { target: id=message, text: comes to 18 euros }
`;
const ENV = { PASSWORD: "open sesame", PALPA_VARIABLES: "PASSWORD" };
const refIn = (text, pattern) => new RegExp(`${pattern} (@e\\d+)`).exec(text)?.[1];

test("a flow explored over MCP is saved with stable selectors and no secret, and replays", async () => {
  const url = await shop();
  const { mcp, at, start } = project({ "palpa/.keep": "" }, { PALPA_BASE_URL: url });
  const { ok, call } = await mcp();
  const first = await ok("open", { url });
  await ok("act", { action: "fill", target: "User", value: "only exploring" });
  await ok("scenario", { action: "start" });
  await ok("act", { action: "fill", target: refIn(first, '"User"'), value: "ada" });
  await ok("act", { action: "fill", target: refIn(first, '"Password"'), value: "open sesame" });
  expect((await call("act", { action: "click", target: "Log in", timeout_ms: 0 })).isError).toBe(true);
  const inside = await ok("act", { action: "click", target: refIn(first, '"Sign in"') });
  await ok("act", { action: "click", target: refIn(inside, 'Teapot \\| 18 \\| button "Add"') });
  expect(await ok("scenario", { action: "draft" })).toContain('row ~"Cup" >> button "Add"');
  await ok("run", { steps: "- fill: { target: Deliver to, value: Bo Lee }" });
  await ok("act", { action: "click", target: refIn(inside, '"Place order"') });
  await ok("expect", { target: "id=message", text: "comes to 18 euros" });

  expect(await ok("scenario", { action: "save", name: "order" })).toContain("which a run needs: PASSWORD");
  expect(readFileSync(at("palpa/order.yaml"), "utf8")).toBe(SAVED);
  expect((await call("scenario", { action: "save", name: "order", steps: "- accept" })).text).toContain("exists already");
  expect(readdirSync(at("palpa"))).toEqual([".keep", "order.yaml"]);
  expect(await ok("scenario", { action: "list" })).toContain('order: "order", 8 steps');
  expect(await start(["run", "order"], ENV)).toMatchObject({ code: 0 });
  expect(await start(["run", "order"])).toMatchObject({ code: 2, stderr: expect.stringContaining("PASSWORD is not set") });

  const report = readFileSync((await ok("scenario", { action: "report", note: "The button is not called Log in." })).slice(8), "utf8");
  expect(report).toMatch(/an agent&#39;s own analysis[\s\S]*not called Log in[\s\S]*Nothing matches Log in/);
  expect(report).not.toContain("sesame");
});

test.each([
  ["renamed", 7, "renamed"],
  ["overlay", 5, "covered"],
  ["throws", 8, "app_error"],
  ["server-error", 8, "request_failed"],
  ["wrong-total", 8, "wrong_result"],
  ["drops-input", 6, "input_dropped"],
  ["disabled", 7, "disabled"],
])("the defect %s fails step %i, with the cause %s", async (defect, index, kind) => {
  const briefly = SAVED.replace(/(18 euros) \}/, "$1, timeout_ms: 1500 }").replace(
    'button "Place order"',
    '{ target: button "Place order", timeout_ms: 500 }',
  );
  const { json } = project({ "order.yaml": briefly }, { ...ENV, PALPA_BASE_URL: await shop(defect) });
  const { steps } = (await json("run", "order.yaml")).scenarios[0];
  expect(steps.filter(({ status }) => status === "failed")).toMatchObject([{ index, cause: { kind } }]);
});

test("sync proposes a new selector as a diff, fails all the same, and writes only when asked", async () => {
  const written = `# Kept as it is.\r\n${SAVED.replaceAll("\n", "\r\n").replace('button "Place order"', '{ target: button "Place order", timeout_ms: 500 }')}`;
  const { cli, at } = project({ "order.yaml": written }, { ...ENV, PALPA_BASE_URL: await shop("renamed") });
  const proposed = await cli("scenario", "sync", "order.yaml");
  expect(proposed).toMatchObject({ code: 1, stdout: expect.stringMatching(/\n-.*"Place order".*\n\+.*"Place my order"/) });
  expect(readFileSync(at("order.yaml"), "utf8")).toBe(written);
  expect((await cli("scenario", "sync", "order.yaml", "--write")).code).toBe(1);
  expect(readFileSync(at("order.yaml"), "utf8")).toBe(written.replace('button "Place order"', `'button "Place my order"'`));
  expect((await cli("run", "order.yaml")).code).toBe(0);
});

test("what follows a ref in a claim is saved with it", async () => {
  const list = (name, items) => `<ul aria-label="${name}">${items.map((item) => `<li><button>${item}</button>`).join("")}</ul>`;
  const { cli, json, at } = project({ "lists.html": list("Open", ["A", "B"]) + list("Done", ["C"]) });
  await cli("open", "lists.html");
  const [{ ref }] = (await json("find", 'list "Open"')).matches;
  await cli("expect", `${ref} >> button`, "--count", "2");
  await cli("expect", `${ref} >> button "C"`, "--state", "gone");
  await cli("expect", `${ref}[disabled]`, "--count", "0");
  await cli("scenario", "save", "out/lists.yaml");
  expect(readFileSync(at("out/lists.yaml"), "utf8")).toMatch(/"Open" >> button,.*"Open" >> button "C",.*"Open" \[disabled\]/s);
  expect((await cli("run", "out/lists.yaml")).stdout).toContain("1 passed");
});

test("a ref that is expected to be hidden is saved as what it was", async () => {
  const { cli, json, at } = project({ "note.html": '<button onclick="hidden = true">Close</button><button>Help</button>' });
  await cli("open", "note.html");
  const [{ ref }] = (await json("find", "Close")).matches;
  await cli("click", ref);
  await cli("expect", ref, "--state", "hidden");
  await cli("scenario", "save", "out/note.yaml");
  expect(readFileSync(at("out/note.yaml"), "utf8")).toContain('target: button "Close", state: hidden');
});

test("a path in a command is saved as seen from the program's own working folder", async () => {
  const { cli, at } = project({ "data/word.txt": "from a file", "bin/show": '#!/bin/sh\ncat "$1"' });
  chmodSync(at("bin/show"), 0o755);
  await cli("open", "--command", `"${at("bin/show")}" "${at("data/word.txt")}"`, "--cwd", at("data"));
  await cli("expect", "--text", "from a file");
  await cli("scenario", "save", "out/moved.yaml");
  expect(readFileSync(at("out/moved.yaml"), "utf8")).not.toContain(at("data"));
  expect((await cli("run", "out/moved.yaml")).stdout).toContain("1 passed");
});

test("several apps, a relative command and a screenshot's pixel replay from anywhere; given steps are checked", async () => {
  const page = `<body style="margin:0"><button style="width:300px;height:200px" onclick="this.textContent = 'At ' + event.offsetX">Pad</button>`;
  const { cli, json, at } = project({ "pad.html": page, "word.txt": "from a file" });
  await cli("open", "pad.html");
  await cli("open", "--command", "cat word.txt");
  await cli("click", "--frame", (await json("screenshot", "--app", "web")).frame, "--x", "52", "--y", "40");
  await cli("expect", "--app", "cat", "--text", "from a file");
  await cli("expect", "--app", "web", "--text", "At 50");
  expect((await cli("scenario", "save", "deep/er/both.yaml")).stdout).toContain("step 3: recorded as pixels");
  expect(readFileSync(at("deep/er/both.yaml"), "utf8")).toMatch(
    /cwd: \.\.\/\.\.\n[\s\S]*# recorded as pixels.*\n {2}- click: \{ target: window/,
  );
  expect((await cli("run", "deep")).stdout).toContain("1 passed");
  await cli("scenario", "save", "given", "--steps", "[{ open: pad.html }, { expect: Pad }]");
  expect((await cli("run", "given", "--format", "json", "--junit")).stdout).toContain("1 passed");
  expect((await cli("run", "--junit", "deep/er/both.yaml")).stderr).toContain("looks like a scenario");
  expect((await cli("scenario", "save", "refs", "--steps", "- click: '@e1'")).stderr).toContain("a ref means nothing in another run");
  expect((await cli("scenario", "save", "typed", "--steps", "- fill: { target: Password, value: hunter2 }")).stdout).toMatch(
    /value: '\$\{PASSWORD\}'/,
  );
});
