import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { project } from "../support/clients.ts";

test("the thin client prints what the whole CLI does, and loads that only for what is no plain call", async () => {
  const { cli, start, at } = project({
    "tell.cjs": `process.on("exit", () => process.moduleLoadList.includes("NativeModule child_process") && console.error("whole CLI"))`,
  });
  const telling = (...args: string[]) => start(args, { NODE_OPTIONS: `--require "${at("tell.cjs")}"` });
  await cli("open", "--command", "sh");
  for (const args of [
    ["submit", "echo héllo", "--json"],
    ["read"],
    ["click", "Nothing", "--timeout-ms", "0"],
    ["--json", "snapshot", "--app", "x"],
  ]) {
    const thin = await telling(...args);
    expect(thin.stderr).not.toContain("whole CLI");
    if (args[0] === "submit") expect(JSON.parse(thin.stdout)).toMatchObject({ output: "héllo", exit_code: 0 });
    // With an env file, the call is handed back.
    else expect(await telling(...args, "--env-file", "/dev/null")).toEqual({ ...thin, stderr: `${thin.stderr}whole CLI\n` });
  }
  expect((await telling("fill", "- Filter", "x")).stderr).toContain("Put -- before");
  expect(await telling("snapshot", "--nope")).toMatchObject({ code: 2, stderr: expect.stringMatching(/unknown option.*\nwhole CLI/) });
  const piped = telling("run", "--steps", "-");
  piped.child.stdin.end("- submit: echo piped");
  expect((await piped).stdout).toContain("│ piped");
  expect((await cli("snapshot", "--instance", "other")).stderr).toContain("No app is open");
  await cli("stop", "--instance", "other");
});

const TELL_SOCKETS = `process.on("exit", () => process.moduleLoadList.includes("NativeModule net") && require("fs").writeSync(2, "sockets"))`;

test("one call after another loads no socket code, and calls at the same time each get their own answer, once", async () => {
  const { cli, start, at } = project({ "tell.cjs": TELL_SOCKETS });
  await cli("open", "--command", "sh");
  const submit = (word, env = {}) =>
    start(["submit", `echo ${word} | tee -a said`, "--json"], { NODE_OPTIONS: `--require "${at("tell.cjs")}"`, ...env });
  for (const word of ["a", "b"])
    expect(await submit(word)).toMatchObject({ stderr: "", stdout: expect.stringContaining(`"output":"${word}"`) });
  // More than a FIFO holds. It goes by the socket, unless the FIFO is read as fast as it is written.
  expect(await submit("c", { LARGE: "x".repeat(100_000) })).toMatchObject({ code: 0, stdout: expect.stringContaining('"output":"c"') });
  const words = [..."defghi"];
  const answers = await Promise.all(words.map((word) => submit(word)));
  expect(answers.map(({ stdout }) => JSON.parse(stdout).output)).toEqual(words);
  expect(readFileSync(at("said"), "utf8").split("\n").sort().join("")).toBe("abcdefghi");
  expect((await submit("j")).stderr).toBe("");
});

test("Control+C frees the app, and a background process that dies during a call is reported", async () => {
  const { cli, start, at } = project();
  await cli("open", "--command", "sh");
  const waitingFor = (name) => start(["submit", `touch ${name}`, "--expect", "Never", "--timeout-ms", "600000"]);
  const interrupted = waitingFor("first");
  await expect.poll(() => existsSync(at("first"))).toBe(true);
  interrupted.child.kill("SIGINT");
  await interrupted;
  const background = Number(JSON.parse((await cli("submit", "echo $PPID", "--json")).stdout).output);
  const orphaned = waitingFor("second");
  await expect.poll(() => existsSync(at("second"))).toBe(true);
  process.kill(background, "SIGKILL");
  expect(await orphaned).toMatchObject({ code: 1, stderr: expect.stringContaining("error app_gone: palpa's background process ended") });
  expect((await cli("snapshot")).stderr).toContain("No app is open");
});
