/** A text as it reads once something is undone in it, and the way back to places in the original. */
export interface Reading {
  text: string;
  /** Where the character at `index` starts in the original. At the text's length, where the original ends. */
  origin: (index: number) => number;
}

const [BYTE, NEXT_BYTE] = [String.raw`(?:%|\\x)`, String.raw`(?:%|\\x)[89ab][\da-f]`];
/** A character that takes several bytes in UTF-8, as a URL or Python writes them. */
const HEX_BYTES = String.raw`${BYTE}(?:[cd][\da-f]|(?:e[\da-f]|f[0-4]${NEXT_BYTE})${NEXT_BYTE})${NEXT_BYTE}`;
/** The same in octal, as C, gdb and git write it. */
const OCTAL_BYTES = /\\3(?:[0-3][0-7]|(?:[45][0-7]|6[0-4]\\2[0-7]{2})\\2[0-7]{2})\\2[0-7]{2}/;
const CHARACTER = /%[0-7][\da-f]|\\(?:u[\da-f]{4}|x[\da-f]{2}|["'\\/bfnrt])|&(?:#\d{1,7}|#x[\da-f]{1,6}|amp|lt|gt|quot|apos);/;
const ESCAPE = new RegExp([HEX_BYTES, OCTAL_BYTES.source, CHARACTER.source].join("|"), "gi");
const NAMED: Record<string, string> = {
  "\\b": "\b",
  "\\f": "\f",
  "\\n": "\n",
  "\\r": "\r",
  "\\t": "\t",
  "&amp;": "&",
  "&lt;": "<",
  "&gt;": ">",
  "&quot;": '"',
  "&apos;": "'",
};

function meaningOf(written: string): string {
  if (/^%|^\\x.{3}/i.test(written)) return Buffer.from(written.replace(/%|\\x/gi, ""), "hex").toString();
  if (written.startsWith("\\3")) return Buffer.from((written.match(/\d+/g) ?? []).map((byte) => Number.parseInt(byte, 8))).toString();
  const [, hex, decimal] = /^(?:\\[ux]|&#x)([\da-f]+)|^&#(\d+)/i.exec(written) ?? [];
  if (hex || decimal) return String.fromCodePoint(Math.min(0x10ffff, hex ? Number.parseInt(hex, 16) : Number(decimal)));
  return NAMED[written.toLowerCase()] ?? written.slice(1);
}

function replaced(source: Reading, pattern: RegExp, replacement: (found: string) => string): Reading | undefined {
  if (source.text.search(pattern) < 0) return undefined;
  const origins = new Uint32Array(source.text.length + 1);
  let [read, written] = [0, 0];
  const text = source.text.replace(pattern, (found: string, at: number) => {
    while (read < at) origins[written++] = read++;
    const meaning = replacement(found);
    origins.fill(at, written, written + meaning.length);
    written += meaning.length;
    read += found.length;
    return meaning;
  });
  while (read <= source.text.length) origins[written++] = read++;
  return { text, origin: (index) => source.origin(origins[index] ?? 0) };
}

export const asWritten = (text: string): Reading => ({ text, origin: (index) => index });

/** With one layer of URL, JSON, C and HTML escapes undone. Nothing if there are none. */
export const unescaped = (source: Reading): Reading | undefined => replaced(source, ESCAPE, meaningOf);

/** With its lines joined, as they were before something wrapped them. Nothing if there is only one. */
export const unwrapped = (source: Reading): Reading | undefined => replaced(source, /\r?\n(?:│ )?/g, () => "");
