/** A text as it reads once something is undone in it, and the way back to places in the original. */
export interface Reading {
  text: string;
  /** Where the character at `index` starts in the original. At the text's length, where the original ends. */
  origin: (index: number) => number;
}

const ESCAPE =
  /%[0-7][\da-f]|%[cd][\da-f]%[89ab][\da-f]|%e[\da-f](?:%[89ab][\da-f]){2}|%f[0-4](?:%[89ab][\da-f]){3}|\\(?:u[\da-f]{4}|x[\da-f]{2}|["'\\/bfnrt])|&(?:#\d{1,7}|#x[\da-f]{1,6}|amp|lt|gt|quot|apos);/gi;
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
  if (written.startsWith("%")) return Buffer.from(written.replaceAll("%", ""), "hex").toString();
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

/** With one layer of URL, JSON and HTML escapes undone. Nothing if there are none. */
export const unescaped = (source: Reading): Reading | undefined => replaced(source, ESCAPE, meaningOf);

/** With its lines joined, as they were before something wrapped them. Nothing if there is only one. */
export const unwrapped = (source: Reading): Reading | undefined => replaced(source, /\r?\n(?:│ )?/g, () => "");
