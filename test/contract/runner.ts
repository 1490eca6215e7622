// Free of any test framework, so that the same cases also run bundled, on Windows Node.

import assert from "node:assert/strict";
import { type AppHandle, type InputOf, Palpa } from "../../src/index.ts";
import { ACTING } from "./cases/acting.ts";
import type { Case } from "./cases/case.ts";
import { CLAIMING } from "./cases/claiming.ts";
import { FAILING } from "./cases/failing.ts";
import { SEEING } from "./cases/seeing.ts";

export const CASES: Case[] = [...SEEING, ...ACTING, ...CLAIMING, ...FAILING];

export type Outcome = "passed" | "unsupported" | "failed";

export interface Target {
  /** The column of the support table. */
  name: string;
  /** Opens the fixture app, or gives the arguments that do. */
  open(palpa: Palpa): Promise<AppHandle | InputOf<"open">> | InputOf<"open">;
  /** Variables for palpa itself. */
  env?: Record<string, string>;
  /** It gets no column there. */
  unlisted?: boolean;
  /** The same rule put in other terms, for an app that cannot have the usual controls. */
  variants?: Record<string, Case["run"]>;
  /** False where everything is on one screen. */
  hasTabs?: boolean;
  /** The cases that must end in the error `unsupported`. */
  unsupported?: string[];
  /** The cases about something that the platform does not have or tell, each with the reason, which the docs show. */
  absent?: Record<string, string>;
}

/** Keeps one app across the cases, and opens it anew after one that failed or spoiled it. */
export class Runner {
  private readonly palpa: Palpa;
  private app: AppHandle | undefined;

  constructor(private readonly target: Target) {
    // Generous limits, since a test machine may be slow. Cases that wait for a failure set their own.
    this.palpa = new Palpa({ env: target.env, settings: { timeout_ms: 12_000, hang_ms: 12_000, open_timeout_ms: 80_000 } });
    const named = [...(target.unsupported ?? []), ...Object.keys(target.absent ?? {})];
    assert.deepEqual(
      named.filter((id) => !CASES.some((each) => each.id === id)),
      [],
      "no such cases",
    );
  }

  async run({ id, tab, spoils, run }: Case): Promise<Outcome> {
    const opened = this.app ?? (await this.target.open(this.palpa));
    const app = "opened" in opened ? opened : await this.palpa.open(opened);
    const unsupported = this.target.unsupported?.includes(id);
    this.app = undefined;
    try {
      await (this.target.hasTabs === false || app.select(`tab "${tab}"`));
      if (unsupported) await assert.rejects(run(app, this.palpa), { code: "unsupported" });
      else await run(app, this.palpa);
      if (!spoils) this.app = app;
      return unsupported ? "unsupported" : "passed";
    } finally {
      if (!this.app) await app.close();
    }
  }

  close(): Promise<void> {
    return this.palpa.close();
  }
}
