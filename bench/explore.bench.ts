// explore beside a random clicker, on apps with planted faults.
// EXPLORE_SEEDS, EXPLORE_SECONDS and EXPLORE_APPS shorten a run, which takes about 75 minutes whole.
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { type InputOf, Palpa } from "../dist/index.js";
import { CONFINED_HOME, sandboxCommand } from "../src/explore/confine.ts";
import { atLeast, atMost } from "./measure.ts";
import { type PlantedApp, plantedApps } from "./planted-apps.ts";

const SEEDS = Number(process.env.EXPLORE_SEEDS ?? 5);
const SECONDS = Number(process.env.EXPLORE_SECONDS ?? 120);

using planted = await plantedApps();

async function explored(opening: InputOf<"open">, seed: number): Promise<{ summaries: string[]; rate: number }> {
  await using palpa = new Palpa();
  const report_dir = join(planted.work, "report");
  const { findings, actions } = await palpa.call("explore", { ...opening, seed, budget: `${SECONDS}s`, report_dir });
  return { summaries: findings.map(({ kind, summary }) => `${kind}: ${summary}`), rate: actions / SECONDS };
}

async function clicked(name: string, seed: number): Promise<string> {
  const [bwrap = "", ...sandbox] = await sandboxCommand(process.env, process.cwd());
  const clicker = [process.execPath, "--import", "tsx", "bench/random-clicker.ts", name, `${seed}`, `${SECONDS}`];
  return (
    await promisify(execFile)(bwrap, [...sandbox, ...clicker], { env: { PATH: process.env.PATH, HOME: CONFINED_HOME } })
  ).stdout.trim();
}

/** Runs both on some apps, and prints their rows. */
async function measure(label: string, apps: [string, PlantedApp][]): Promise<void> {
  const [ours, theirs] = [
    { shallow: 0, deep: 0 },
    { shallow: 0, deep: 0 },
  ];
  let [faults, falseFindings] = [0, 0];
  for (const [name, app] of apps) {
    const { opening } = app;
    for (let seed = 1; seed <= SEEDS; seed++) {
      const [{ summaries, rate }, random] = await Promise.all([explored(opening, seed), clicked(name, seed)]);
      const found = `${summaries.join().match(/planted \w+/g) ?? ""}`;
      console.error(`${name}, seed ${seed}: ${found} (${rate.toFixed(1)} actions a second); the clicker, in ${random}`);
      for (const depth of ["shallow", "deep"] as const) {
        faults += app[depth].length;
        ours[depth] += app[depth].filter((fault) => found.includes(fault)).length;
        theirs[depth] += app[depth].filter((fault) => random.includes(fault)).length;
      }
    }
    const { summaries, rate } = await explored(opening.url ? { url: `${opening.url}?sound` } : { ...opening, env: ["SOUND=1"] }, 1);
    for (const summary of summaries) console.error(`${name}, with no fault: ${summary}`);
    falseFindings += summaries.length;
    if (name === "web" || name === "qt") atLeast(`Actions a second with no fault to shrink, ${name}`, rate, 10, "a second");
  }
  const found = ours.shallow + ours.deep;
  atLeast(`${label}: ${found} of ${faults} faults, beside ${theirs.shallow + theirs.deep} by the clicker`, (100 * found) / faults, 90, "%");
  atLeast(`${label}: ${ours.deep} of three steps or more, for each of the clicker's ${theirs.deep}`, ours.deep / theirs.deep, 2, "times");
  // A real program has faults of its own, which need a reader's judgement.
  if (!apps.some(([, { isReal }]) => isReal)) atMost(`${label}: findings with no fault planted`, falseFindings, 0, "findings");
}

const chosen = Object.entries(planted.apps).filter(([name]) => process.env.EXPLORE_APPS?.split(",").includes(name) ?? true);
for (const [label, apps] of [
  ["The small app", chosen.filter(([, { isReal }]) => !isReal)],
  ["Real programs", chosen.filter(([, { isReal }]) => isReal)],
] as const)
  if (apps.length > 0) await measure(label, apps);
