import { chmodSync, existsSync, mkdtempSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { unescapeOutput } from "../../src/drivers/terminal/tmux-client.ts";
import { Palpa } from "../../src/index.ts";
import { findProgram } from "../../src/system/programs.ts";
import { project } from "../support/clients.ts";
import { endTmuxServer, tmux } from "./tmux.ts";

const settings = { timeout_ms: 30_000, hang_ms: 30_000 };
const palpa = new Palpa({ settings });
afterAll(async () => {
  await palpa.close();
  endTmuxServer();
});

/** An environment whose `tmux` is this script, in which `$real` is the real one. */
function withTmux(script) {
  const { cwd, at } = project({ tmux: `#!/bin/sh\nreal=${findProgram("tmux")}\n${script}` });
  chmodSync(at("tmux"), 0o755);
  return { ...process.env, PATH: `${cwd}:${process.env.PATH}` };
}

test("a user's pane is listed, driven, never resized, and left running", async () => {
  const pane = tmux("new-session", "-d", "-P", "-F", "#{pane_id}", "-s", "mine", "-x", "91", "-y", "17", "echo earlier; exec bash --norc");
  expect((await palpa.call("apps", {})).attachable).toContainEqual(expect.objectContaining({ open: { pane }, title: "mine:0.0" }));
  const app = await palpa.open({ pane: "mine" });
  await app.expect({ text: "earlier" });
  await app.expect("/^bash-/");
  expect((await app.submit("echo $((6 * 7));")).output).toBe("42");
  await expect(app.window("resize", "50x10")).rejects.toMatchObject({ code: "denied" });
  await app.close();
  expect(tmux("display-message", "-p", "-t", pane, "#{pane_width}x#{pane_height} #{pane_dead}")).toBe("91x17 0");
  expect(tmux("capture-pane", "-p", "-t", pane)).toMatch(/^earlier\nbash\S+ echo \$\(\(6 \* 7\)\);\n42\n/);
  const again = await palpa.open({ pane });
  tmux("kill-pane", "-t", pane);
  await expect.poll(async () => (await palpa.call("apps", {})).apps.find(({ name }) => name === again.name)?.status).toBe("has ended");
});

test("a pane is attached to in the middle of an escape sequence", async () => {
  const script = String.raw`stty -echo; printf 'begun \033[3'; read x; printf '1mended'; read x`;
  const pane = tmux("new-session", "-d", "-P", "-F", "#{pane_id}", script);
  await expect.poll(() => tmux("capture-pane", "-p", "-t", pane)).toBe("begun");
  await using app = await palpa.open({ pane });
  await app.press("Enter");
  await app.expect({ text: "begun ended" });
});

test("a pane is attached to although tmux's client is slow to name the session", async () => {
  const pane = tmux("new-session", "-d", "-P", "-F", "#{pane_id}", "stty -echo; read x; echo answered; read x");
  // The client hands its standard input to the server in one message, and its command in a later one.
  const env = withTmux(`exec strace -o /dev/null -e trace=sendmsg -e inject=sendmsg:delay_enter=50000 $real "$@"`);
  await using own = new Palpa({ settings, env });
  await using app = await own.open({ pane });
  await app.press("Enter");
  await app.expect({ text: "answered" });
});

test("a pane whose session ends just before palpa attaches is told as gone", async () => {
  const pane = tmux("new-session", "-d", "-s", "stays", "sleep 600", ";", "new-session", "-d", "-P", "-F", "#{pane_id}", "sleep 600");
  const env = withTmux(`[ "$2" = -C ] && $real kill-pane -t ${pane}; exec $real "$@"`);
  await using own = new Palpa({ settings, env });
  await expect(own.open({ pane })).rejects.toMatchObject({ code: "app_gone" });
});

test("a lasting terminal starts although tmux's server ends at that moment", async () => {
  // The first client that brings a session finds the server stopped, and sees it go.
  const env = withTmux(`
    if [ "$2" = new-session ] && mkdir "$TMUX_TMPDIR/once" 2>&-; then
      server=$($real new-session -d -P -F '#{pid}' 'sleep 600')
      kill -STOP $server
      (until grep -q poll /proc/$$/wchan; do sleep 0.01; done; kill -KILL $server) &
    fi
    exec $real "$@"`);
  env.TMUX_TMPDIR = mkdtempSync(join(env.TMUX_TMPDIR, "own"));
  await using own = new Palpa({ settings, env });
  await using app = await own.open({ command: "echo started", driver: "terminal", lasting: true, as: "late" });
  await app.expect({ text: "started", exit_code: 0 });
  expect(existsSync(join(env.TMUX_TMPDIR, "once"))).toBe(true);
});

test("a lasting terminal outlives palpa, and is found again with its exit code", async () => {
  const { cli, write } = project();
  await cli(
    "open",
    "--command",
    "sh -c 'until [ -e go ]; do sleep 0.05; done; echo $WORD; exit 5'",
    "--env",
    "WORD=finished",
    "--lasting",
    "--as",
    "job",
  );
  await cli("stop");
  write("go", "");
  expect((await cli("open", "--lasting", "--as", "job")).stdout).toContain("found again");
  expect((await cli("expect", "--text", "finished", "--exit-code", "5")).code).toBe(0);
  await cli("close");
  expect((await cli("open", "--lasting", "--as", "job")).stderr).toContain("There is no lasting terminal job");
});

test("any bytes survive tmux's escaping", () => {
  const escaped = (bytes) =>
    [...bytes].map((byte) => (byte < 32 || byte === 92 ? `\\${byte.toString(8).padStart(3, "0")}` : String.fromCharCode(byte))).join("");
  fc.assert(
    fc.property(fc.uint8Array(), (bytes) => unescapeOutput(escaped(bytes)).equals(bytes)),
    { seed: 1 },
  );
});
