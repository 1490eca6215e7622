import { readFileSync } from "node:fs";
import { Session } from "node:inspector/promises";
import { expect, onTestFinished, test } from "vitest";
import { Palpa } from "../../../src/index.ts";
import { fixture } from "../../qt/fixture.ts";
import { folderWith, shop } from "../../support/clients.ts";
import { descendantsOf } from "../../support/processes.ts";
import { allowedAfter, leastOf, medianOf, usage } from "./usage.ts";

const SAMPLES_A_MINUTE = 12;

/** The palpa that explores a program is a second one, in the sandbox. */
function isConfinedPalpa(pid) {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, "utf8").split("\0")[1]?.endsWith("explore-worker.js");
  } catch {
    return false;
  }
}

test("exploring a page and a Qt program for 30 minutes takes flat memory and descriptors", { timeout: 2_400_000 }, async () => {
  const explore = async (opening) => {
    await using palpa = new Palpa({ cwd: folderWith({}).cwd });
    // The walk gets at most 85% of the budget.
    return (await palpa.call("explore", { ...opening, budget: "36m" })).actions;
  };
  const url = await shop();
  const samples = { Web: [], Qt: [] };
  const inspector = new Session();
  inspector.connect();
  onTestFinished(() => inspector.disconnect());
  const sampling = setInterval(async () => {
    // V8 gives back its young generation, some 30 MB, only if it happens to find the process idle. This makes it do so for each sample.
    await inspector.post("HeapProfiler.collectGarbage");
    samples.Web.push(usage([process.pid]));
    samples.Qt.push(usage(descendantsOf(process.pid).filter(isConfinedPalpa)));
  }, 60_000 / SAMPLES_A_MINUTE);
  const actions = await Promise.all([explore({ url }), explore({ command: fixture(6, "widgets") })]).finally(() => clearInterval(sampling));
  console.log(`${actions.join(" and ")} actions`);
  const figures = Object.entries(samples).flatMap(([name, all]) => {
    const upTo = (minute) => all.slice((minute - 5) * SAMPLES_A_MINUTE, minute * SAMPLES_A_MINUTE);
    // The least count of descriptors would be that of a sample which happened to fall in a restart of the app.
    return [
      ["megabytes", leastOf],
      ["descriptors", medianOf],
    ].map(([what, levelOf]) => ({ name, what, early: levelOf(upTo(10), what), late: levelOf(upTo(29), what) }));
  });
  console.log(figures.map(({ name, what, early, late }) => `${name}, ${what}: ${early} → ${late}`).join("\n"));
  for (const { what, early, late } of figures) {
    expect(late).toBeGreaterThan(0);
    expect(late).toBeLessThanOrEqual(allowedAfter(early, what));
  }
});
