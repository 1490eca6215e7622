import assert from "node:assert/strict";
import type { ActionResult, AppHandle, Palpa } from "../../../src/index.ts";

export interface Case {
  id: string;
  title: string;
  tab: "Form" | "Table" | "Tree" | "Trouble";
  /** The app is of no use afterwards. */
  spoils?: boolean;
  run(app: AppHandle, palpa: Palpa): Promise<unknown>;
}

export const on = (tab: Case["tab"], id: string, title: string, run: Case["run"], spoils = false): Case => ({
  tab,
  id,
  title,
  run,
  spoils,
});

/** For an attempt that should fail: it need not wait long for what never comes. */
export const BRIEFLY = { timeout_ms: 300 };

export const shows = (app: AppHandle, text: string) => app.expect({ text });
export const lacks = (app: AppHandle, text: string) => app.expect({ text, not: true, timeout_ms: 0 });
export const fails = (attempt: Promise<unknown>, code: string, message = /./) => assert.rejects(attempt, { code, message });
export const told = ({ changes }: ActionResult) => [...changes.appeared, ...changes.changed, changes.snapshot ?? ""].join("\n");

export async function only(app: AppHandle, selector: string) {
  await app.expect(selector);
  const { matches } = await app.find(selector);
  assert.equal(matches.length, 1, `${selector} matches ${matches.map(({ line }) => line).join("; ")}`);
  return matches[0];
}
