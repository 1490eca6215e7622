import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { pause } from "../../src/core/waiting.ts";
import { project } from "./clients.ts";
import { ownDesktop } from "./running.ts";

/** A person does not act faster than this. */
const PACE_MS = 450;

/** The steps of a saved file after `open`. */
export const stepsIn = (path: string) => (readFileSync(path, "utf8").split(/- open.*\n/)[1] ?? "").trim().split(/\n\s*/);

/** Rehearses a job to learn where its controls are, and gives it as xdotool's commands. */
async function rehearsed(palpa, command: string, job: string[]) {
  const app = await palpa.open({ command, home: "fresh", display: "current" });
  const moves: string[] = [];
  for (const line of job) {
    const [, verb, rest] = /^(\w+) (.*)/.exec(line) ?? [];
    if (verb === "type") await app.type({ value: rest });
    if (verb === "key") await app.press(rest);
    if (verb === "type" || verb === "key") {
      moves.push(line);
      continue;
    }
    await app.expect(rest);
    const { x, y, width, height } = (await app.find(rest)).matches[0].bounds;
    moves.push(
      `mousemove ${Math.floor(x + Math.min(12, width / 2))} ${Math.round(y + height / 2)} ${verb === "click" ? "click 1" : "key F8"}`,
    );
    if (verb === "click") await app.click(rest);
  }
  await app.close();
  return moves;
}

/**
 * Records what xdotool does, and replays that. For a command, the job's lines are `click SELECTOR`, `point SELECTOR` for F8,
 * `type TEXT` and `key KEY`. For a page they are xdotool's own. Its last line must add a check.
 */
export async function recorded(opening: { command: string } | { page: string }, job: string[]) {
  const { session, env } = await ownDesktop();
  const moves = "command" in opening ? await rehearsed(session(), opening.command, job) : job;
  const { start, at } = project("page" in opening ? { "page.html": opening.page } : {});
  const recording = start(
    ["record", "./job.yaml", ...("page" in opening ? ["page.html"] : ["--command", opening.command, "--home", "fresh"])],
    env,
  );
  let said = "";
  recording.child.stderr.on("data", (chunk) => {
    said += chunk;
  });
  try {
    await expect.poll(() => said, { timeout: 60_000 }).toContain("Recording");
    for (const move of moves) {
      execFileSync("xdotool", move.startsWith("type ") ? ["type", move.slice(5)] : move.split(" "), { env });
      await pause(PACE_MS);
    }
    await expect
      .poll(() => said.match(/- expect/g)?.length, { message: "checks" })
      .toBe(moves.filter((move) => move.endsWith("F8")).length);
  } finally {
    recording.child.kill("SIGINT");
  }
  expect(await recording).toMatchObject({ code: 0 });
  const replay = await start(["run", "./job.yaml"], { PASSWORD: "sesame" });
  expect(replay.code, `${readFileSync(at("job.yaml"))}${replay.stdout}`).toBe(0);
  return stepsIn(at("job.yaml"));
}
