import { distance } from "fastest-levenshtein";
import { ROLES } from "../model/node.ts";

// Selectors that would be taken for a name and match nothing, though they were plainly meant otherwise.

const ROLE_ALIASES = new Map(
  Object.entries({
    button: "btn pushbutton",
    textbox: "input field textarea textfield entry",
    combobox: "select dropdown",
    link: "a anchor",
    img: "image icon",
    heading: "h1 h2 h3 h4 title header",
    text: "label span div p",
    dialog: "modal popup",
    listitem: "li item",
    row: "tr",
    cell: "td",
  }).flatMap(([role, words]) => words.split(" ").map((word) => [word, role] as const)),
);

const inQuotes = (text: string): string => JSON.stringify(text.trim().replace(/^(["'])(.*)\1$/s, "$2"));

function roleLike(word: string): string | undefined {
  const isNear = (role: string): boolean =>
    distance(word.toLowerCase(), role) <= (role.length > 5 ? 2 : word === word.toLowerCase() ? 1 : 0);
  const near = [...ROLES].filter(isNear).sort((a, b) => distance(word.toLowerCase(), a) - distance(word.toLowerCase(), b));
  return ROLE_ALIASES.get(word) ?? near[0];
}

const named = (role: string | undefined, name: string | undefined): string => [role, name && inQuotes(name)].filter(Boolean).join(" ");

const TRANSLATIONS: [RegExp, (groups: string[]) => string | undefined][] = [
  [/^text\s*=\s*(\/.+\/[imsu]*)$/s, ([pattern]) => pattern],
  [/^(?:text|label|placeholder|alt|title)\s*=(.+)$/s, ([text = ""]) => `~${inQuotes(text)}`],
  [/^(?:data-)?test-?id\s*=(.+)$/s, ([id = ""]) => `id=${inQuotes(id)}`],
  [/^role\s*=\s*(\w+)\s*(?:\[name=(.+?)i?\])?/s, ([role, name]) => named(role, name)],
  [/^nth\s*=\s*(\d+)$/, ([index]) => `[nth=${Number(index) + 1}] after the selector`],
  [/^(\w*)\S*:(?:has-text|text|text-is|contains)\((.+)\)/s, ([tag = "", text = ""]) => `${roleLike(tag) ?? ""} ~${inQuotes(text)}`.trim()],
  [/^(?:page\.)?getByRole\(\s*["'](\w+)["'](?:.*name:\s*(["'].*["']))?/s, ([role, name]) => named(role, name)],
  [/^(?:page\.)?getBy(TestId)?\w*\((["'].*["'])/s, ([byId, text = ""]) => `${byId ? "id=" : "~"}${inQuotes(text)}`],
  [
    /^(?:xpath=|\(?\.?\/\/(?=(?:\*|\w+)(?:[[/]|$))|\/html\b)\/*(\w*)(?:.*?(@id|text\(\)|@[\w-]+|\.)\s*[=,]\s*(["'].*?["']))?/s,
    ([tag = "", by, text]) => (by === "@id" ? `id=${inQuotes(text ?? "")}` : named(roleLike(tag), text) || 'button "Save"'),
  ],
  [/^([A-Za-z]\w*)\s*(~?"(?:[^"\\]|\\.)*")$/s, ([word = "", name]) => (roleLike(word) ? `${roleLike(word)} ${name}` : undefined)],
];

/** How palpa writes what this text means, if it is another tool's selector or starts with a misspelt role. */
export function translationOf(text: string): string | undefined {
  for (const [pattern, translate] of TRANSLATIONS) {
    const groups = pattern.exec(text)?.slice(1);
    if (groups) return translate(groups);
  }
  return undefined;
}

/** The regular expression that a text spells with slashes. */
export function patternIn(text: string | undefined): RegExp | undefined {
  const [, source, flags] = /^\/(.+)\/([imsu]*)$/s.exec(text?.trim() ?? "") ?? [];
  try {
    return source ? new RegExp(source, flags) : undefined;
  } catch {
    // It is no expression, so it has only its literal reading.
    return undefined;
  }
}

/** The selectors that a name could also have been meant as. */
export function otherReadingsOf(name: string): string[] {
  if (patternIn(name)) return [name];
  const [, quoted] = /^[a-z]\w*\s*(~?".*")$/s.exec(name) ?? [];
  if (quoted) return [quoted];
  const isCss = /^([a-z][\w-]*)?[#.][A-Za-z_-]|^[a-z]*\[[\w-]+[\]=^*$~]|^(h[1-6]|div|span|input|select|textarea|a|li|tr|td|p)$/.test(name);
  const own = [
    /^#([\w-]+)$/.test(name) && `id=${name.slice(1)}`,
    isCss && `css=${name}`,
    /^\.([\w-]+)$/.test(name) && `class=${name.slice(1)}`,
  ];
  return own.filter((each) => each !== false);
}
