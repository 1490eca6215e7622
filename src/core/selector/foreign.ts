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
