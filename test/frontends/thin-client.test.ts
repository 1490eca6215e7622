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
  expect(await telling("snapshot", "--nope")).toMatchObject({ code: 2, stderr: expect.stringMatching(/unknown option.*\nwhole CLI/) });
  const piped = telling("run", "--steps", "-");
  piped.child.stdin.end("- submit: echo piped");
  expect((await piped).stdout).toContain("│ piped");
  expect((await cli("snapshot", "--instance", "other")).stderr).toContain("No app is open");
  await cli("stop", "--instance", "other");
});
