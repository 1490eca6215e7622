// How soon a file past a limit is refused, by a whole command with a heap of 256 MB, and how masking grows with its text.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Secrets } from "../src/core/text/secrets.ts";
import { runTool } from "../src/system/programs.ts";
import { atMost, compare, inTurns } from "./measure.ts";
import { env, scratch } from "./servers.ts";

const NEARLY_5_MB = 5_200_000;
const filled = (unit: string): string => unit.repeat(Math.floor(NEARLY_5_MB / unit.length));
const longSteps = `- fill: { target: Name, value: ${"x".repeat(480)} }\n`;
const FILES: Record<string, string> = {
  "6 MB": "#".repeat(6_000_000),
  "10,001 steps": "- click: Save\n".repeat(10_001),
  "5 MB of short steps": filled("- click: Save\n"),
  "10,001 steps in 5 MB": longSteps.repeat(10_001),
  "5 MB of steps in JSON": `[${filled('{"click":"Save"},')}{}]`,
  "5 MB of small values": filled(`- [${"a,".repeat(5000)}]\n`),
  "5 MB of brackets": filled("[a,"),
  "deep nesting at the end of 5 MB": `${longSteps.repeat(9900)}- ${"{ a: ".repeat(30)}`,
  "aliases that multiply": Array.from({ length: 12 }, (_, at) => `k${at}: &k${at} [${`${at ? `*k${at - 1}` : "a"},`.repeat(9)}]\n`).join(
    "",
  ),
};

const path = join(scratch, "limit.yaml");
for (const [name, text] of Object.entries(FILES)) {
  writeFileSync(path, text);
  const args = ["--max-old-space-size=256", "dist/palpa.cjs", "run", path];
  const { refusal } = await inTurns(5, { refusal: async () => assert.match((await runTool("node", args, { env })).stderr, /too_large/) });
  atMost(`Refuse a file: ${name}`, refusal, 1000, "ms");
}

const secrets = new Secrets();
for (let count = 0; count < 1000; count++) secrets.add(`token_${crypto.randomUUID()}`.slice(0, 12 + (count % 30)));
const [short = "", long = ""] = [25_000, 250_000].map((lines) => "GET /orders?token_id=12%2034 200 in 5 ms\n".repeat(lines));
const masking = await inTurns(3, { short: () => secrets.mask(short), long: () => secrets.mask(long) });
compare("Mask 1,000 secrets in 10 MB", masking.long, "in 1 MB", masking.short, 12);
