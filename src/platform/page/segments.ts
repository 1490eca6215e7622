// A date or time field in segments takes only keys, one segment at a time.
import { PalpaError } from "../../core/errors.ts";
import type { Chord } from "../../core/model/keys.ts";
import type { UiNode } from "../../core/model/node.ts";
import { foldName } from "../../core/text/names.ts";
import { throwIfCancelled } from "../../core/waiting.ts";
import { goneError, KEY_SETTLE_MS, type PageDocument } from "./document.ts";

/** The core reads back what the field made of it. */
export async function fillSegments(
  page: PageDocument,
  node: UiNode,
  text: string,
  delivery: { sent: boolean; signal: AbortSignal },
  press: (chord: Chord) => Promise<void>,
): Promise<void> {
  const plan = await page.ask("segmentEntries", page.keyOf(node), text);
  delivery.sent = plan?.entries !== undefined;
  if (!plan) throw goneError();
  if (!plan.entries)
    throw new PalpaError("not_applied", `The field cannot hold that value, and keeps its old one. Write it like ${plan.format}.`);
  for (const entry of plan.entries) {
    throwIfCancelled(delivery.signal);
    if (!(await page.ask("focus", entry.key))) throw goneError();
    const shown = async (): Promise<string> => (await page.ask("segmentText", entry.key)) ?? "";
    // A field learns of the focus, and shows a key, only once its framework has drawn.
    const settled = (): Promise<unknown> => page.ask("settle", KEY_SETTLE_MS);
    await settled();
    if (!entry.text) {
      // Some take a digit off for each key.
      for (let left = (await shown()).match(/\d/g)?.length ?? 1; left > 0; left--) {
        await press({ named: "Backspace", modifiers: [] }).then(settled);
        if (!/\d/.test(await shown())) break;
      }
    }
    for (const [at, character] of [...entry.text].entries()) {
      // A word is chosen by its first letters, and the rest would go to the next segment.
      if (at > 0 && /\D/.test(character) && foldName(await shown()) === foldName(entry.text)) break;
      await press({ character, modifiers: [] }).then(settled);
    }
  }
  // A field may correct a date that does not exist only as the focus leaves it.
  const focused = await page.ask("focused");
  if (!focused) return;
  await page.ask("blur", focused);
  await page.ask("focus", focused);
}
