import { execFile } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:net";
import { resolve } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { Palpa } from "../../src/index.ts";
import { PrivateDisplay } from "../../src/system/display.ts";
import { startSway } from "../desktop/rigs/sway.ts";
import { project } from "../support/clients.ts";
import { descendantsOf, isAlive } from "../support/processes.ts";

const pidIn = (path: string) => (existsSync(path) && Number(readFileSync(path, "utf8"))) || undefined;

test("a shell's background job ends when palpa is killed", async () => {
  const { start, at } = project({ "jobs.yaml": "- open: { command: sh }\n- submit: sleep 100 & echo $! > job.pid\n- wait: 60s" });
  const { child } = start(["run", "jobs.yaml"]);
  await expect.poll(() => isAlive(pidIn(at("job.pid")))).toBe(true);
  child.kill("SIGKILL");
  await expect.poll(() => isAlive(pidIn(at("job.pid")))).toBe(false);
});

test("a frozen background process gives an error with its pid, and stop ends it with its apps", async () => {
  const { cli, json, at } = project();
  const shell = (await json("open", "--command", "sh")).pid;
  await cli("submit", "echo $PPID > background.pid");
  const pid = pidIn(at("background.pid"));
  process.kill(pid, "SIGSTOP");
  const [snapshot, stop] = await Promise.all([cli("snapshot"), cli("stop")]);
  expect(snapshot).toMatchObject({ code: 1, stderr: expect.stringContaining(`app_hung: palpa's background process (pid ${pid})`) });
  expect(stop).toMatchObject({ code: 0, stdout: expect.stringContaining(`pid ${pid}`) });
  await expect.poll(() => [pid, shell].filter(isAlive)).toEqual([]);
});

test("a frozen browser gives an error with its pid, and closing ends it", async () => {
  const palpa = new Palpa({ settings: { hang_ms: 4000 } });
  const impatient = new Palpa({ settings: { hang_ms: 100 } });
  const { pid } = (await palpa.open("about:blank")).opened;
  process.kill(pid, "SIGSTOP");
  await expect(impatient.open("about:blank")).rejects.toMatchObject({ code: "app_hung", message: expect.stringContaining(`pid ${pid}`) });
  await palpa.close();
  await expect.poll(() => isAlive(pid)).toBe(false);
});

test("a private display that has died is replaced", async () => {
  const displays = new PrivateDisplay("640x480");
  const first = await displays.acquire();
  const xvfb = descendantsOf(process.pid).find((pid) => readFileSync(`/proc/${pid}/comm`, "utf8") === "Xvfb\n");
  process.kill(xvfb, "SIGKILL");
  await expect.poll(() => existsSync(`/proc/${xvfb}`)).toBe(false);
  const second = await displays.acquire();
  await first.release();
  expect(existsSync(second.env.XAUTHORITY)).toBe(true);
  await second.release();
});

test("a private display leaves alone the socket of an X server in another network namespace", async () => {
  mkdirSync("/tmp/.X11-unix", { recursive: true });
  const paths = Array.from({ length: 8 }, (_, number) => `/tmp/.X11-unix/X${number}`).filter((path) => !existsSync(path));
  const servers = paths.map((path) => createServer().listen(path));
  onTestFinished(() => Promise.all(servers.map((server) => promisify(server.close).call(server))));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const identities = () => paths.map((path) => statSync(path, { bigint: true, throwIfNoEntry: false })?.ctimeNs);
  const before = identities();
  await (await new PrivateDisplay("640x480").acquire()).release();
  expect(identities()).toEqual(before);
});

test("idle apps do not keep a failed node --test alive, and go with it", async () => {
  const { cwd, env, at } = project({
    "a.test.mjs": `import { writeFileSync } from "node:fs"; import { test } from "node:test"; import { open } from ${JSON.stringify(resolve("dist/index.js"))};
      test("fails before close", async () => {
        const apps = [await open({ command: "sh" }), await open("about:blank"), await open({ driver: "desktop", display: "private" })];
        writeFileSync("pids", JSON.stringify(apps.slice(0, 2).map(({ opened }) => opened.pid)));
        await apps[0].expect({ text: "never", timeout_ms: 100 });
      });`,
  });
  const running = promisify(execFile)(process.execPath, ["--test", "a.test.mjs"], { cwd, env, timeout: 60_000 });
  await expect(running).rejects.toMatchObject({ code: 1, killed: false, stdout: expect.stringContaining("expectation_failed") });
  expect(JSON.parse(readFileSync(at("pids"), "utf8")).filter(isAlive)).toEqual([]);
});

test("MCP progress stops when its call has returned a task id", async () => {
  const { mcp } = project({ "slow.yaml": "- open: { command: sh }\n- wait: 700ms\n- submit: echo late" });
  const { client, call, ok } = await mcp(["--call-wait-ms", "300"]);
  const strays: Error[] = [];
  client.onerror = (error) => strays.push(error);
  expect((await call("run", { scenario: "slow.yaml" }, { onprogress() {} })).text).toContain("task t1 is running");
  expect(await ok("task", { id: "t1", wait_ms: 40_000 })).toContain("1 passed");
  expect(strays).toEqual([]);
});

test("a client that passes on no display gets the running desktop, and not an empty one", async () => {
  const sway = await startSway();
  onTestFinished(() => sway.stop());
  const { ok } = await project({}, { XDG_RUNTIME_DIR: sway.env.XDG_RUNTIME_DIR }).mcp();
  expect(await ok("open", { driver: "desktop" })).toContain("HEADLESS-2");
});
