import { PalpaError } from "./errors.ts";

export const LIMITS = {
  fileBytes: 5 * 1024 * 1024,
  steps: 10_000,
  nesting: 20,
  selectorLength: 2000,
  valueBytes: 1024 * 1024,
  /** Leaves room for a reply's header and footer within about 10 kB. */
  replyBytes: 9000,
  imageSide: 1568,
  imagePixels: 1_150_000,
  /** Base64 adds a third, which keeps an image under 1 MB as sent. */
  imageBytes: 700_000,
  callWaitMs: 50_000,
  candidates: 20_000,
  /** How far a claim of absence or number searches past that. */
  allCandidates: 500_000,
  logEntries: 2000,
  refs: 50_000,
  frames: 50,
  tasks: 100,
} as const;

export function checkValueSize(what: string, value: string): void {
  if (Buffer.byteLength(value) > LIMITS.valueBytes) {
    throw new PalpaError("too_large", `${what} is over the limit of 1 MB. Send it in parts, or put it in a file.`);
  }
}

/** The leading items whose lines fit the budget, and at least one, so that paging always advances. */
export function withinBudget<T>(items: Iterable<T>, lineOf: (item: T) => string, bytes: number = LIMITS.replyBytes): T[] {
  const kept: T[] = [];
  let left = bytes;
  for (const item of items) {
    left -= Buffer.byteLength(lineOf(item)) + 1;
    if (left < 0 && kept.length > 0) break;
    kept.push(item);
  }
  return kept;
}
