import { distance } from "fastest-levenshtein";
import { squeeze } from "./squeeze.ts";

/** A name without its mnemonic and its trailing colon or dots, in its own case. */
export function bareName(name: string): string {
  const spaced = squeeze(name).replace(/&(&|(?=[\p{L}\p{N}]))/gu, "$1");
  return spaced.replace(/ ?(:|…|\.\.\.)$/, "") || spaced;
}

export function foldName(name: string): string {
  return bareName(name).toLowerCase();
}

/** A name without the flags and emoji that decorate it. */
export function withoutPictures(name: string): string {
  return name.replace(/\p{Extended_Pictographic}|\p{Regional_Indicator}|\p{Emoji_Modifier}|\u200d|\ufe0f/gu, "");
}

/** A field's name without the star that marks it as required. */
export function unstarred(name: string): string {
  return name.includes("*") ? bareName(name.replace(/^\*|\*$/, "")) || name : name;
}

// Letters whose lower case depends on the locale or on their place in a word, which probes may fold differently.
const UNSTEADY = /[σςıßſ]/;

/** The parts of a name that any spelling of it must hold, for a driver's plain substring test. */
export function searchWords(name: string): string[] {
  const steady = (cluster: string): boolean =>
    cluster.normalize("NFD").length === 1 && /[\p{L}\p{N}]/u.test(cluster) && !UNSTEADY.test(cluster);
  const clusters = foldName(name).match(/\P{M}\p{M}*/gu) ?? [];
  return clusters
    .map((cluster) => (steady(cluster) ? cluster : " "))
    .join("")
    .split(" ")
    .filter(Boolean);
}

/** From 0 for the same name to 1 for nothing in common. One that holds the other counts as near. */
export function nameDistance(left: string, right: string): number {
  const a = foldName(left).slice(0, 200);
  const b = foldName(right).slice(0, 200);
  if (!a || !b) return a === b ? 0 : 1;
  const edits = distance(a, b) / Math.max(a.length, b.length);
  return Math.min(a.length, b.length) > 2 && (a.includes(b) || b.includes(a)) ? edits / 3 : edits;
}

/** A sentence that offers the nearest valid word, or nothing where none is near. */
export function didYouMean(word: string, valid: Iterable<string>): string {
  const [best] = [...valid].map((option) => ({ option, gap: nameDistance(word, option) })).sort((a, b) => a.gap - b.gap);
  return best && best.gap <= 0.5 ? ` Did you mean ${best.option}?` : "";
}

/** The text with the quotes, dashes and dots of print in place of a keyboard's, or the other way round. None if it has neither. */
export function otherSpellingsOf(text: string): string[] {
  const printed = text
    .replace(/(^|\s)"/g, "$1“")
    .replace(/(^|\s)'(?=\S.*')/g, "$1‘")
    .replace(/["']|\.\.\.| - /g, (mark) => ({ '"': "”", "'": "’", "...": "…" })[mark] ?? " – ");
  const typed = text.replace(/[“”]/g, '"').replace(/[‘’]/g, "'").replace(/[–—]/g, "-").replaceAll("…", "...");
  return [printed, typed].filter((each) => each !== text);
}
