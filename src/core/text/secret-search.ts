// Finds secrets in a text, in a time that grows with the text and not with their number or size.
import { asWritten, type Reading, unescaped, unwrapped } from "./escapes.ts";

export type Span = [start: number, end: number];

/** One way in which a secret may be written. */
interface Spelling {
  /** Set if it counts only as a whole word, in this case or in capitals. */
  word?: string;
  /** For base64: how many characters before and after it hold the secret's remaining bits. */
  margins?: [number, number];
}

/** A piece this long gives a secret away wherever it stands. Shorter spellings are looked for whole. */
const PIECE = 32;
/** The longest start or end of a secret that may hold no indexed piece. */
const LONGEST_END = PIECE + 8;
const ESCAPE_LAYERS = 3;
/** Anything shorter could be the end of one line and the start of the next by chance. */
const SHORTEST_WRAPPED = 8;
const HASH_BASE = 31;
const HASH_BITS = 0x3fffffff;
const LEAVING_WEIGHT = Array.from({ length: PIECE }).reduce<number>((weight) => Math.imul(weight, HASH_BASE), 1);

/** Evens out case and white space, and keeps every character in its place. In a query string, + is a space. */
const folded = (text: string): string =>
  text
    .replaceAll("İ", "i")
    .toLowerCase()
    .replaceAll("ς", "σ")
    .replace(/[^\S ]|\+/g, " ");

function hashOf(piece: string): number {
  let hash = 0;
  for (let at = 0; at < piece.length; at++) hash = (Math.imul(hash, HASH_BASE) + piece.charCodeAt(at)) | 0;
  return hash & HASH_BITS;
}

/** What a secret becomes in base64 after 0, 1 and 2 other bytes, without the characters that it shares with its neighbours. */
function base64Spellings(secret: string): [string, Spelling][] {
  return [0, 1, 2].flatMap((lead) => {
    const bytes = Buffer.concat([Buffer.alloc(lead), Buffer.from(secret)]);
    const margins: Span = [Number(lead > 0), Number(bytes.length % 3 > 0)];
    return (["base64", "base64url"] as const)
      .map((alphabet) => bytes.toString(alphabet).slice(Math.ceil((lead * 4) / 3), Math.floor((bytes.length * 4) / 3)))
      .filter((text) => text.length > 4)
      .map((text): [string, Spelling] => [text, { margins }]);
  });
}

function standsAlone(text: string, [start, end]: Span, word: string): boolean {
  const found = text.slice(start, end);
  const isJoined = /[\p{L}\p{N}]/u.test(text.charAt(start - 1) + text.charAt(end));
  const isVariable = /\$\{\w*$/.test(text.slice(Math.max(0, start - 64), start)) && /^\w*\}/.test(text.slice(end, end + 64));
  return (found === word || found === word.toUpperCase()) && !isJoined && !isVariable;
}

/** Whether a secret's start or end is unlike an ordinary word. An ellipsis shows a cut, while a text's edge only may be one. */
function isTelling(piece: string, atEllipsis: boolean): boolean {
  const lettersOnly = !/[^\p{L} ]/u.test(piece);
  return atEllipsis ? piece.length >= (lettersOnly ? 9 : 4) : piece.length >= 12 && !lettersOnly;
}

export class SecretSearch {
  /** A trie of the short spellings: from a node's number and a character to the next node. */
  private readonly edges = new Map<number, number>();
  private readonly spellingsAt = new Map<number, Spelling[]>();
  /** Pieces of the long spellings, each with where it is from. */
  private readonly pieces = new Map<string, { text: string; at: number; spelling: Spelling }>();
  private readonly pieceHashes = new Set<number>();
  private readonly starts = new Set<string>();
  private readonly ends = new Set<string>();
  private shortest = Number.POSITIVE_INFINITY;

  /** Looks for the text as a whole word only. */
  addWord(word: string): void {
    this.index(word, { word });
  }

  /** Looks for the text wherever it stands, and for its start or end where a text was cut. */
  addText(secret: string): void {
    const variants = [secret, secret.replace(/\s+/g, " "), secret.replace(/\r?\n/g, "\r\n"), unescaped(asWritten(secret))?.text ?? secret];
    for (const variant of new Set(variants)) if (variant.length >= 4) this.index(variant, {});
    const text = folded(secret);
    for (let length = 4; length < Math.min(text.length, LONGEST_END); length++) {
      this.starts.add(text.slice(0, length));
      this.ends.add(text.slice(-length));
    }
  }

  addBase64Of(secret: string): void {
    for (const [text, spelling] of new Map(base64Spellings(secret))) this.index(text, spelling);
  }

  /** In no order, and they may overlap. */
  spansIn(text: string): Span[] {
    // Most of a table's cells are shorter than any secret.
    if (this.edges.size + this.pieces.size === 0 || text.length < Math.min(this.shortest, 5)) return [];
    const spans: Span[] = [];
    let reading: Reading | undefined = asWritten(text);
    const joined = unwrapped(reading);
    if (joined)
      this.search(joined.text, (start, end) => {
        if (end - start < SHORTEST_WRAPPED) return;
        // A span for each line, so that the lines stay apart.
        const from = joined.origin(start);
        for (const { index, 0: line } of text.slice(from, joined.origin(end)).matchAll(/(?<=^|\n(?!│ )|\n│ )[^\r\n]+/g))
          spans.push([from + index, from + index + line.length]);
      });
    for (let layer = 0; reading && layer <= ESCAPE_LAYERS; layer++, reading = unescaped(reading)) {
      const { text: read, origin } = reading;
      this.search(read, (start, end) => spans.push([origin(start), origin(end)]));
    }
    return spans;
  }

  private index(written: string, spelling: Spelling): void {
    const text = folded(written);
    this.shortest = Math.min(this.shortest, text.length);
    if (text.length >= PIECE) {
      const step = text.length <= 512 ? LONGEST_END - PIECE : PIECE;
      for (let next = 0; next - step < text.length - PIECE; next += step) {
        const at = Math.min(next, text.length - PIECE);
        const piece = text.slice(at, at + PIECE);
        if (!this.pieces.has(piece)) this.pieces.set(piece, { text, at, spelling });
        this.pieceHashes.add(hashOf(piece));
      }
      return;
    }
    let node = 0;
    for (let at = 0; at < text.length; at++) {
      const edge = node * 0x10000 + text.charCodeAt(at);
      node = this.edges.get(edge) ?? this.edges.size + 1;
      this.edges.set(edge, node);
    }
    this.spellingsAt.set(node, [...(this.spellingsAt.get(node) ?? []), spelling]);
  }

  private search(written: string, found: (start: number, end: number) => void): void {
    const text = folded(written);
    const report = (start: number, end: number, { word, margins: [before, after] = [0, 0] }: Spelling): void => {
      const margin = (at: number, width: number): number => (width && /[\w+/-]/.test(written.charAt(at)) ? width : 0);
      if (word === undefined || standsAlone(written, [start, end], word))
        found(start - margin(start - 1, before), end + margin(end, after));
    };
    if (this.edges.size > 0) this.searchShort(text, report);
    if (this.pieces.size > 0) this.searchLong(text, report);
    if (this.starts.size > 0) this.searchCuts(text, found);
  }

  private searchShort(text: string, found: (start: number, end: number, spelling: Spelling) => void): void {
    for (let start = 0; start < text.length; start++) {
      let node = this.edges.get(text.charCodeAt(start));
      for (let end = start + 1; node !== undefined; end++) {
        const spellings = this.spellingsAt.get(node);
        if (spellings) for (const spelling of spellings) found(start, end, spelling);
        node = end < text.length ? this.edges.get(node * 0x10000 + text.charCodeAt(end)) : undefined;
      }
    }
  }

  /** Rabin-Karp finds a piece, and the match is then widened to all that agrees with the secret. */
  private searchLong(text: string, found: (start: number, end: number, spelling: Spelling) => void): void {
    for (let last = 0, hash = 0, covered = 0; last < text.length; last++) {
      const first = last + 1 - PIECE;
      hash =
        (Math.imul(hash, HASH_BASE) + text.charCodeAt(last) - (first > 0 ? Math.imul(text.charCodeAt(first - 1), LEAVING_WEIGHT) : 0)) | 0;
      const piece = first >= 0 && last >= covered && this.pieceHashes.has(hash & HASH_BITS) && this.pieces.get(text.slice(first, last + 1));
      if (!piece) continue;
      const shift = piece.at - first;
      let [start, end] = [first, last + 1];
      while (start > Math.max(0, first - PIECE) && text[start - 1] === piece.text[start - 1 + shift]) start--;
      while (end < text.length && text[end] === piece.text[end + shift]) end++;
      found(start, end, piece.spelling);
      covered = end;
    }
  }

  private searchCuts(text: string, found: (start: number, end: number) => void): void {
    const around = (before: number, after: number, atEllipsis: boolean): void => {
      for (let length = atEllipsis ? 4 : 12; length < LONGEST_END && length <= text.length; length++) {
        const [head, tail] = [length <= before ? text.slice(before - length, before) : "", text.slice(after, after + length)];
        if (this.starts.has(head) && isTelling(head, atEllipsis)) found(before - length, before);
        if (this.ends.has(tail) && isTelling(tail, atEllipsis)) found(after, after + tail.length);
      }
    };
    around(text.length, 0, false);
    for (const { index, 0: ellipsis } of text.matchAll(/…+|\.{3,}/g)) around(index, index + ellipsis.length, true);
  }
}
