// What a race would break, many times over, with every core kept busy.
import { spawn } from "node:child_process";
import { availableParallelism } from "node:os";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { Palpa } from "../../../src/frontends/library/palpa.ts";
import { startX11 } from "../../desktop/rigs/x11.ts";
import { PATIENT } from "../../desktop/suite/scene.ts";
import { eventually, launchChromium, sight } from "../../desktop/suite/witnesses.ts";
import { project, shop } from "../../support/clients.ts";

vi.setConfig({ testTimeout: 3_600_000 });

beforeEach(() => {
  const spinners = Array.from({ length: availableParallelism() }, () => spawn("sh", ["-c", "while :; do :; done"]));
  return () => {
    for (const spinner of spinners) spinner.kill();
  };
});

test("a flow explored over MCP is saved, and replays 50 times out of 50", async () => {
  const url = await shop();
  const { mcp, start } = project({}, { PALPA_BASE_URL: url, PALPA_TIMEOUT_MS: undefined, PALPA_HANG_MS: undefined });
  const { ok } = await mcp();
  let seen = await ok("open", { url });
  const act = async (action, before, value) => {
    seen += await ok("act", { action, target: seen.split(`${before} `)[1].match(/^@e\d+/)[0], value });
  };
  await act("fill", 'textbox "User"', "ada");
  await act("fill", 'textbox "Password"', "open sesame");
  await act("click", 'button "Sign in"');
  await act("click", 'Teapot | 18 | button "Add"');
  await act("fill", 'textbox "Deliver to"', "Bo Lee");
  await act("click", 'button "Place order"');
  await ok("expect", { text: "comes to 18 euros" });
  await ok("scenario", { action: "save", name: "order" });
  await ok("close");
  for (let run = 0; run < 50; run++)
    expect((await start(["run", "order"], { PASSWORD: "open sesame" })).stdout).toContain("passed: order (8 of 8 steps");
});

test.each([false, true])("seq 20000 ends with 20000 and exit code 0, 200 times (in tmux: %s)", async (lasting) => {
  const { ok } = await project().mcp();
  for (let run = 0; run < 200; run++) {
    await ok("open", { command: "seq 20000", lasting: lasting || undefined, as: `seq${run}` });
    await ok("expect", { exit_code: 0 });
    expect(await ok("snapshot")).toMatch(/│ 19999\n {2}│ 20000$/);
    await ok("close");
  }
});

test("a full-screen program that pauses in its answer is waited for, 1,000 times", async () => {
  const source = `import itertools, os, time, tty
tty.setraw(0); say = lambda text: os.write(1, text.encode())
say("\\x1b[?1049hTask")
for count in itertools.count(): os.read(0, 1); sum(range(30000)); say("\\x1b[Hflashes "); time.sleep(0.04); say(f"done {count};")`;
  await using palpa = new Palpa({ cwd: project({ "app.py": source }).cwd, settings: PATIENT });
  const app = await palpa.open({ command: "python3 app.py", driver: "terminal" });
  await app.expect({ text: "Task" });
  for (let count = 0; count < 1000; count++) {
    await app.press("y");
    await app.expect({ text: `done ${count};`, timeout_ms: 0 });
  }
});

test("on X11, 8,000 different characters reach Chromium through the few spare keys", async () => {
  const rig = await startX11();
  onTestFinished(() => rig.stop());
  await using palpa = new Palpa({ env: rig.env, settings: PATIENT });
  const app = await palpa.open({ driver: "desktop" });
  const page = await launchChromium(app, rig);
  onTestFinished(page.close);
  const { at } = await sight(app, { window: page.ref });
  await app.click({ ...at, y: at.y + 150 });
  for (let first = 0x4e00; first < 0x4e00 + 8000; first += 400) {
    const text = String.fromCodePoint(...Array.from({ length: 400 }, (_, index) => first + index));
    await app.press("Control+A");
    await app.type(page.ref, text);
    await eventually(() => page.last("input")?.value).toBe(text);
  }
});
