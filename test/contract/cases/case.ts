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
/** For an error that follows input, or that leaves no app to look at. */
export const failsAfterInput = (attempt: Promise<unknown>, code: string, message = /./) => assert.rejects(attempt, { code, message });

/** For a refusal: nothing may have been sent, so the app shows the same text as before. */
export async function fails(app: AppHandle, attempt: () => Promise<unknown>, code: string, message = /./) {
  const before = (await app.read()).text;
  await assert.rejects(attempt(), (error) => {
    assert.equal(error.code, code, error.message);
    assert.match(error.message, message);
    return !error.details.delivered;
  });
  assert.equal((await app.read()).text, before);
}

export const told = ({ changes }: ActionResult) => [...changes.appeared, ...changes.changed, changes.snapshot ?? ""].join("\n");

export async function only(app: AppHandle, selector: string) {
  await app.expect(selector);
  const { matches } = await app.find(selector);
  assert.equal(matches.length, 1, `${selector} matches ${matches.map(({ line }) => line).join("; ")}`);
  return matches[0];
}
