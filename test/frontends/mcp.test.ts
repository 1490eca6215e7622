import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { expect, test, vi } from "vitest";
import { PALPA, project } from "../support/clients.ts";
import { descendantsOf, isAlive } from "../support/processes.ts";
import { serve } from "../support/site.ts";

const site = await serve({
  "/": `<input aria-label="Word" oninput="say('Now ' + this.value.length)"><button onclick="say('Clicked')">Go</button>`,
});

test("the 22 tools fit in 3,500 tokens, in schemas that every client takes", async () => {
  const { client } = await project().mcp();
  const { tools } = await client.listTools();
  expect(
    tools
      .map(({ name }) => name)
      .sort()
      .join(" "),
  ).toBe(
    "act apps audit browser clipboard close diagnose doctor expect explore find invoke logs open read read_file run scenario screenshot snapshot task window",
  );
  expect(encode(JSON.stringify(tools)).length).toBeLessThanOrEqual(3500);
  expect(JSON.stringify(tools)).not.toMatch(/"(oneOf|anyOf|\$ref|const|propertyNames|outputSchema)"/);
  expect(
    tools
      .filter(({ annotations }) => annotations?.readOnlyHint)
      .map(({ name }) => name)
      .sort()
      .join(" "),
  ).toBe("apps audit diagnose doctor expect find logs read read_file screenshot snapshot task");
  expect(client.getInstructions()?.length).toBeLessThan(2048);
  expect((await client.listPrompts()).prompts).toHaveLength(5);
  expect((await client.getPrompt({ name: "test_this", arguments: { app: "the shop" } })).messages[0].content.text).toContain(
    "Test the shop",
  );
});

test("bad input is an error that names the cause, and limits are refused", async () => {
  const { call } = await project().mcp();
  const failures = [
    ["act", { action: "clck", target: "Go" }, /^error bad_input: .*Did you mean click\?/],
    ["find", { targt: "Go" }, /^error bad_input: .*Did you mean target\?/],
    ["snapshot", {}, /^error bad_input: No app is open/],
    ["find", { target: 'button "open' }, /^error bad_input: The selector/],
    ["screenshot", { path: "x.png" }, /^error denied/],
    ["find", { target: "x".repeat(2001) }, /^error too_large/],
    ["act", { action: "type", value: "x".repeat(2 ** 20 + 1) }, /^error too_large/],
    ["run", { steps: `- click: ${"x".repeat(5 * 2 ** 20)}` }, /^error too_large/],
    ["run", { steps: "- wait: 0ms\n".repeat(10_001) }, /^error too_large/],
    ["run", { steps: `${"[".repeat(30)}${"]".repeat(30)}` }, /^error too_large/],
  ];
  for (const [name, input, message] of failures)
    expect(await call(name, input)).toMatchObject({ isError: true, text: expect.stringMatching(message) });
});

test("a batch stops at its first failure and says how far it got; a screenshot is an image", async () => {
  const { ok, call } = await project().mcp();
  await ok("open", { url: site.url });
  const { text, isError } = await call("run", {
    steps: "- fill: { target: Word, value: abc }\n- click: { target: Gone, timeout_ms: 0 }\n- click: Go",
  });
  expect(isError).toBe(true);
  expect(text).toMatch(/^1\. done: fill .*\n~ text "Now 3".*\n2\. click Gone\nerror not_found.*\nstep 2 of 3 failed; 1 step did not run$/);
  expect(await ok("read")).not.toContain("Clicked");
  expect((await call("screenshot")).content[1]).toMatchObject({ type: "image", mimeType: "image/png" });
});

test("calls on one app keep their order, others do not wait, and a cancel frees the app", async () => {
  const { ok, call } = await project().mcp();
  await ok("open", { url: site.url, as: "page" });
  await ok("open", { command: "cat", as: "cat" });
  await Promise.all([..."abcdefgh"].map((value) => ok("act", { app: "page", action: "type", target: "Word", value })));
  await ok("expect", { app: "page", target: "Word", value: "abcdefgh" });
  const stop = new AbortController();
  const waiting = call("expect", { app: "page", text: "never", timeout_ms: 600_000 }, { signal: stop.signal }).catch(() => "cancelled");
  expect(await ok("snapshot", { app: "cat" })).toContain("terminal");
  stop.abort();
  expect(await waiting).toBe("cancelled");
  expect(await ok("act", { app: "page", action: "click", target: "Go" })).toContain("Clicked");
});

test("a call that outlasts its wait becomes a task, and a run tells its progress", async () => {
  const { ok, call, client } = await project({ "slow.yaml": "- wait: 1ms\n- wait: 1s" }, { PALPA_CALL_WAIT_MS: "500" }).mcp();
  // The client reports progress for a call that has returned as an error.
  const errors = [];
  client.onerror = (error) => errors.push(error.message);
  const messages = [];
  expect((await call("run", { scenario: "slow.yaml" }, { onprogress: ({ message }) => messages.push(message) })).text).toMatch(
    /^task t1 is running/,
  );
  expect(await ok("task", { id: "t1", wait_ms: 40_000 })).toContain("1 passed, 0 failed");
  expect(messages[0]).toContain("slow 1/2 passed");
  expect(errors).toEqual([]);
});

test("a server reads only the variables that it was given", async () => {
  const files = { ".env": "API_TOKEN=from-the-file", "uses.yaml": "- type: ${HOME}" };
  const { ok, call } = await project(files).mcp(["--env-file", ".env"]);
  await ok("open", { url: site.url });
  expect(await ok("act", { action: "fill", target: "Word", value: "${API_TOKEN}" })).toMatch(/value="••••"\n~ text "Now 13"/);
  expect(await ok("act", { action: "fill", target: "Word", value: "${HOME}" })).toContain('value="${HOME}"');
  expect((await call("run", { scenario: "uses.yaml" })).text).toContain("The variable HOME is not available");
});

test("--only and --read-only hold for calls, batches and scenarios", async () => {
  const { mcp, at } = project({ "touch.yaml": "- open: { command: touch made }" });
  const names = async ({ client }) =>
    (await client.listTools()).tools
      .map(({ name }) => name)
      .sort()
      .join(" ");
  const [web, host, looking] = [await mcp(["--only", "web"]), await mcp(["--only", "host"]), await mcp(["--read-only"])];
  expect(await names(host)).toBe("apps diagnose doctor logs read_file task");
  expect(await names(looking)).not.toMatch(/\b(act|run|invoke)\b/);
  const attempts = [
    ["open", { command: "touch made" }],
    ["open", { command: "touch made", driver: "terminal", lasting: true }],
    ["run", { steps: "- open: { command: touch made }" }],
    ["run", { steps: "- include: touch.yaml" }],
    ["run", { scenario: "touch.yaml" }],
    ["scenario", { action: "sync", name: "touch.yaml" }],
  ];
  for (const server of [web, host, looking])
    for (const [name, input] of attempts)
      expect(await server.call(name, input)).toMatchObject({
        isError: true,
        text: expect.stringMatching(/This server was started with --/),
      });
  expect((await web.call("logs", { host: "board" })).text).toMatch(/^error denied/);
  expect((await looking.call("scenario", { action: "save", name: "x", steps: "- click: Go" })).text).toMatch(/^error denied/);
  expect(await looking.ok("scenario", { action: "show", name: "touch.yaml" })).toContain("touch made");
  expect(existsSync(at("made"))).toBe(false);
});

test.each(["closed input", "SIGTERM", "SIGKILL"])("nothing that was launched outlives a server ended by %s", async (ending) => {
  const { cwd, env } = project();
  const server = spawn(process.execPath, [PALPA, "mcp"], { cwd, env, stdio: ["pipe", "pipe", "inherit"] });
  const replies = createInterface({ input: server.stdout });
  const ask = async (id, method, params) => {
    server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
    return JSON.parse((await once(replies, "line"))[0]).result;
  };
  await ask(1, "initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } });
  const openings = [
    { url: site.url },
    { command: "sh -c 'trap \"\" HUP TERM; sleep 600'" },
    { command: "xterm", driver: "desktop", display: "private" },
  ];
  for (const [at, input] of openings.entries())
    expect(await ask(at + 2, "tools/call", { name: "open", arguments: input })).not.toHaveProperty("isError");
  const family = descendantsOf(server.pid ?? 0);
  expect(family.length).toBeGreaterThan(8);
  if (ending === "closed input") server.stdin.end();
  else server.kill(ending);
  await vi.waitFor(() => expect([server.pid, ...family].filter(isAlive)).toEqual([]), 30_000);
});
