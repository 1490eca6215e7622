import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Palpa, type PalpaOptions } from "../../../src/index.ts";

/** A path in the folder that the `.install` scripts fill. */
export const installed = (...parts: string[]) => join(process.env.PALPA_TEST_CACHE ?? "", "field", ...parts);

const REPLAYS = Number(process.env.PALPA_TEST_REPLAYS ?? 5);
const PATIENT = { timeout_ms: 30_000, hang_ms: 60_000, open_timeout_ms: 120_000 };

export interface Job {
  /** Sets the app up afresh in an empty folder, whose path is the same in every round. It may return what stops the app. */
  prepare?(folder: string): Promise<(() => Promise<void>) | undefined> | undefined;
  /** The calls that a newcomer would make, from `open` on. */
  work(palpa: Palpa, folder: string): Promise<void>;
  /** Checks the result in the app's own files or API. It must fail on a fresh app. */
  check(folder: string): Promise<void> | void;
  /** The least number of steps that the saved scenario has. */
  steps?: number;
  options?: PalpaOptions;
}

/** Does a job, saves it, and replays the file unedited. Each round starts from a fresh app and ends with the job's check. */
export function fieldJob(title: string, { prepare, work, check, steps = 15, options }: Job) {
  test(title, { timeout: 20 * 60_000 }, async () => {
    const root = mkdtempSync(join(tmpdir(), "palpa-field-"));
    onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 3 }));
    const [folder, scenario] = [join(root, "app"), join(root, "job.yaml")];

    async function round(drive: (palpa: Palpa) => Promise<unknown>) {
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
      mkdirSync(folder);
      const stop = await prepare?.(folder);
      const palpa = new Palpa({ cwd: root, ...options, settings: { ...PATIENT, ...options?.settings } });
      try {
        await expect(async () => check(folder), "the check passes before the job is done").rejects.toThrow();
        await drive(palpa);
        await check(folder);
      } finally {
        await palpa.close();
        await stop?.();
      }
    }

    await round(async (palpa) => {
      // The library records nothing, so its calls are made as the CLI's.
      Object.assign(Reflect.get(palpa, "caller"), { frontend: "cli" });
      await work(palpa, folder);
      await palpa.call("scenario", { action: "save", name: scenario });
    });
    const saved = readFileSync(scenario, "utf8");
    expect(saved.match(/^ {2}- /gm)?.length, saved).toBeGreaterThanOrEqual(steps);
    for (let replay = 1; replay <= REPLAYS; replay++)
      await round(async (palpa) => {
        const { scenarios } = await palpa.call("run", { scenario }).catch((error) => {
          throw new Error(`Replay ${replay} failed: ${error.message}\n${saved}`);
        });
        expect(scenarios.map(({ status }) => status)).toEqual(["passed"]);
      });
  });
}
