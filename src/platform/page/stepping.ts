// A slider or a spin button of the page's own making takes only keys.
import type { NamedKey } from "../../core/model/keys.ts";
import type { UiNode } from "../../core/model/node.ts";
import { foldName } from "../../core/text/names.ts";
import { throwIfCancelled } from "../../core/waiting.ts";
import { KEY_SETTLE_MS, type PageDocument } from "./document.ts";

/** From this many arrow steps on, the page keys are tried. */
const MANY_STEPS = 20;
const KEYS: Record<"up" | "down", NamedKey[]> = { up: ["ArrowUp", "ArrowRight"], down: ["ArrowDown", "ArrowLeft"] };

/** Goes as near to the value as the steps allow. The core reads back where that is. */
export async function stepTo(
  document: PageDocument,
  node: UiNode,
  text: string,
  signal: AbortSignal,
  press: (key: NamedKey) => Promise<void>,
): Promise<void> {
  let now: UiNode | undefined = node;
  const look = async (): Promise<void> => {
    const { nodes, hits } = await document.ask("inspect", document.keyOf(node));
    now = nodes[hits[0] ?? -1];
  };
  /** Presses the first of these keys that does anything, and gives how far the value went. */
  const step = async (keys: NamedKey[]): Promise<number> => {
    const before = Number(now?.value);
    for (const key of [...keys]) {
      throwIfCancelled(signal);
      await press(key);
      await look();
      if (Number(now?.value) === before) await document.ask("settle", KEY_SETTLE_MS).then(look);
      if (Number(now?.value) !== before) return Number(now?.value) - before;
      keys.shift();
    }
    return 0;
  };
  await look();
  if (Number.isNaN(Number(text))) {
    const isThere = (): boolean => foldName(now?.rawValue ?? "") === foldName(text);
    for (const keys of [[...KEYS.up], [...KEYS.down]]) {
      // Some go round and round.
      for (const seen = new Set<string | undefined>(); !isThere() && !seen.has(now?.value); await step(keys)) seen.add(now?.value);
    }
    return;
  }
  const gap = (): number => Number((Number(text) - Number(now?.value)).toFixed(9));
  const keys = { up: [...KEYS.up], down: [...KEYS.down] };
  const pages: typeof KEYS = { up: ["PageUp"], down: ["PageDown"] };
  let [arrow, page] = [0, 0];
  while (gap()) {
    const [way, left] = [gap() > 0 ? "up" : "down", Math.abs(gap())] as const;
    if (arrow > 0 && pages[way].length > 0 && left >= (page || arrow * MANY_STEPS)) {
      page = Math.max(page, Math.abs(await step(pages[way])));
      if (Math.abs(gap()) >= left) pages[way] = [];
      continue;
    }
    arrow = Math.abs(await step(keys[way]));
    if (!(Math.abs(gap()) < left)) return;
  }
}
