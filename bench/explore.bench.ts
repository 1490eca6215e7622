// explore beside a random clicker, on one app with six planted faults in each of four toolkits.
// EXPLORE_SEEDS, EXPLORE_SECONDS and EXPLORE_APPS shorten a run, which takes about 50 minutes whole.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import fc from "fast-check";
import { type InputOf, Palpa } from "../dist/index.js";
import { atLeast, atMost } from "./measure.ts";

const SEEDS = Number(process.env.EXPLORE_SEEDS ?? 5);
const SECONDS = Number(process.env.EXPLORE_SECONDS ?? 120);
/** Those that need three steps or more. */
const DEEP = ["delta", "echo", "foxtrot"];
const FAULTS = ["alpha", "bravo", "charlie", ...DEEP];
const TEXTS = ["", "Ada", "42", "-1", "ada@example.com", "x".repeat(300), "日本語", "0"];

const folder = resolve("bench/planted");
const work = mkdtempSync(join(tmpdir(), "planted-"));
execFileSync("javac", ["-d", work, join(folder, "App.java")]);
const server = createServer(({ url }, response) => response.end(readFileSync(join(folder, url === "/plan.txt" ? url : "app.html"))));
await once(server.listen(0, "127.0.0.1"), "listening");
const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;

const APPS: Record<string, InputOf<"open">> = {
  web: { url },
  qt: { command: `/usr/bin/python3 ${folder}/app.py qt`, driver: "qt" },
  java: { command: `java -XX:TieredStopAtLevel=1 -cp ${work} App ${folder}/plan.txt` },
  gtk: { command: `/usr/bin/python3 ${folder}/app.py gtk`, driver: "atspi" },
};

const plantedIn = (text: string): string[] => FAULTS.filter((name) => text.includes(`planted ${name}`));

async function explored(opening: InputOf<"open">, seed: number): Promise<{ summaries: string[]; rate: number }> {
  await using palpa = new Palpa();
  const { findings, actions } = await palpa.call("explore", { ...opening, seed, budget: `${SECONDS}s`, report_dir: join(work, "report") });
  return { summaries: findings.map(({ summary }) => summary), rate: actions / SECONDS };
}

/** Does one of the things on the screen after another, and starts the app again when it ends. */
async function clicked(opening: InputOf<"open">, seed: number): Promise<string[]> {
  await using palpa = new Palpa({ settings: { timeout_ms: 400 } });
  const numbers = fc.sample(fc.nat(1e6), { seed, numRuns: 100_000, unbiased: true });
  const any = <T>(all: T[]): T => all[(numbers.pop() ?? 0) % all.length] as T;
  let said = "";
  for (const deadline = Date.now() + SECONDS * 1000; Date.now() < deadline; ) {
    const app = await palpa.open(opening.command ? { ...opening, display: "private" } : opening);
    while (Date.now() < deadline) {
      try {
        const lines = [...(await app.snapshot()).text.matchAll(/^ *(button|tab|checkbox|textbox|combobox) .*?(@e\d+)(?!.*disabled)/gm)];
        const [, role, ref = ""] = any(lines);
        const option = any(["Portrait", "Square", "Landscape"]);
        said += JSON.stringify(
          await (role === "textbox" ? app.fill(ref, any(TEXTS)) : role === "combobox" ? app.select(ref, option) : app.click(ref)),
        ).match(/planted \w+/g);
      } catch (error) {
        said += String(error);
        if (Reflect.get(Object(error), "code") === "app_gone") break;
      }
    }
    await app.close();
  }
  return plantedIn(said);
}

const chosen = Object.entries(APPS).filter(([name]) => process.env.EXPLORE_APPS?.includes(name) ?? true);
const [ours, theirs]: [string[], string[]] = [[], []];
let falseFindings = 0;
for (const [name, opening] of chosen) {
  for (let seed = 1; seed <= SEEDS; seed++) {
    const [{ summaries, rate }, random] = await Promise.all([explored(opening, seed), clicked(opening, seed)]);
    const found = plantedIn(summaries.join());
    console.error(
      `${name}, seed ${seed}: ${found} (${summaries.length} findings, ${rate.toFixed(1)} actions a second); the clicker: ${random}`,
    );
    ours.push(...found);
    theirs.push(...random);
  }
  const { summaries, rate } = await explored(opening.url ? { url: `${url}?sound` } : { ...opening, env: ["SOUND=1"] }, 1);
  for (const summary of summaries) console.error(`${name}, with no fault: ${summary}`);
  falseFindings += summaries.length;
  if (name === "web" || name === "qt") atLeast(`Actions a second with no fault to shrink, ${name}`, rate, 10, "a second");
}
const deepIn = (found: string[]): number => found.filter((name) => DEEP.includes(name)).length;
atLeast(
  `Planted faults found, beside ${theirs.length} by the clicker`,
  (100 * ours.length) / (chosen.length * SEEDS * FAULTS.length),
  90,
  "%",
);
atLeast(`Faults of three steps or more, for each of the clicker's ${deepIn(theirs)}`, deepIn(ours) / deepIn(theirs), 2, "times");
atMost("Findings in the same apps with no fault", falseFindings, 0, "findings");
server.close();
rmSync(work, { recursive: true });
