// Control characters, line separators and the marks that reorder text.
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Text from an app in quotes, escaped so that it stays on its line and cannot pass for ours. */
export function quote(text: string): string {
  return JSON.stringify(text).replace(UNPRINTABLE, escaped);
}

/** Text that is safe on a terminal: lines and tabs stay, escape sequences do not. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => (character === "\n" || character === "\t" ? character : escaped(character)));
}

/** Lines from an app, each behind a bar that no line of ours starts with. */
export function quoteLines(text: string): string {
  return printable(text.replaceAll("\r\n", "\n"))
    .split("\n")
    .map((line) => `│ ${line}`.trimEnd())
    .join("\n");
}

export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length).replace(/[\ud800-\udbff]$/, "")}…`;
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** Text that stays as it is when variables are filled in. */
export const escapeVariables = (text: string): string => text.replaceAll("${", () => "$${");
