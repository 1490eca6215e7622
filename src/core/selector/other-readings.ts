// A selector that matches nothing as it is written may have been meant otherwise. A claim of absence must hold either way.
import { ROLES } from "../model/node.ts";
import { otherSpellingsOf } from "../text/names.ts";
import { patternMeantBy } from "../text/pattern.ts";
import { parseSelector, type SelectorPart, STATE_WORDS, selectorText } from "./parse.ts";

export interface Reading {
  written: string;
  /** How palpa writes the other meaning. */
  ours: string;
  parts: SelectorPart[];
}

const CSS = /^([a-z][\w-]*)?[#.][A-Za-z_-]|^[a-z]*\[[\w-]+[\]=^*$~]|^(h[1-6]|div|span|input|select|textarea|a|li|tr|td|p)$/;

const roleIn = (word: string): string | undefined => (ROLES.has(word.toLowerCase()) ? word.toLowerCase() : undefined);
const quoted = (text: string): string => selectorText(text.trim().replace(/^["'`“‘„](.+)["'`”’“]$/s, "$1"));

type Rewriting = [RegExp, (groups: string[]) => string | false | undefined];

/** Of a name that follows a role. */
const OF_NAME: Rewriting[] = [
  [/^(.+)$/s, ([text = ""]) => patternMeantBy(text)?.toString()],
  [/^(['`“‘„].+['`”’“])$/s, ([name = ""]) => quoted(name)],
  [/^~(.+)$/s, ([piece = ""]) => `~${quoted(piece)}`],
];

/** Of a name that stands alone. */
const OF_WHOLE: Rewriting[] = [
  ...OF_NAME,
  [/^[a-z]\w*\s*(~?".*")$/s, ([name]) => name],
  [/^(\w+)[\s:]+(\w+)$/, ([word = "", state = ""]) => roleIn(word) && STATE_WORDS.includes(state) && `${roleIn(word)} [${state}]`],
  [
    /^(\w+)\s*(?:(~)|[\s:=(])\s*(.+?)\)?$/s,
    ([word = "", part = "", name = ""]) => roleIn(word) && `${roleIn(word)} ${part}${quoted(name)}`,
  ],
  [/^(.+)\s(\w+)$/s, ([name = "", word = ""]) => ROLES.has(word) && `${word} ${quoted(name)}`],
  [/^(\w+)\s+(\w+)$/, ([outer = "", inner = ""]) => ROLES.has(outer) && ROLES.has(inner) && `${outer} >> ${inner}`],
  [/^(\w+)\s*>\s*([^>]+)$/, ([outer = "", inner]) => ROLES.has(outer) && `${outer} >> ${inner}`],
  [/^(?:ref\s*=\s*@?)?(e\d+)$/, ([ref]) => `@${ref}`],
  [/^id\s*[:=](.+)$/s, ([id = ""]) => `id=${quoted(id)}`],
  [/^#([\w-]+)$/, ([id]) => `id=${id}`],
  [/^(.+)$/s, ([text = ""]) => CSS.test(text) && `css=${text}`],
  [/^\.([\w-]+)$/, ([name]) => `class=${name}`],
];

/** The part with one of its terms replaced. Its conditions go to the innermost of what comes of it. */
function reading(rest: SelectorPart, written: string, ours: string): Reading[] {
  try {
    const { parts } = parseSelector(ours);
    const { conditions = [], ...last } = parts.at(-1) ?? {};
    return [{ written, ours, parts: parts.with(-1, { ...rest, ...last, conditions: [...conditions, ...rest.conditions] }) }];
  } catch {
    // What is no selector is no reading.
    return [];
  }
}

function readingsOfName({ name, ...rest }: SelectorPart): Reading[] {
  if (!name || name.kind === "pattern") return [];
  const { text } = name;
  const rewritten = (rest.role ? OF_NAME : OF_WHOLE).flatMap(([shape, rewrite]) => {
    const groups = shape.exec(text)?.slice(1);
    return (groups && rewrite(groups)) || [];
  });
  const byCell = rest.role === "row" && name.kind === "whole" ? [`[cell=${selectorText(text)}]`] : [];
  const respelt = otherSpellingsOf(text).map((each) => `${name.kind === "part" ? "~" : ""}${selectorText(each)}`);
  return [...rewritten, ...byCell, ...respelt].flatMap((ours) => reading(rest, text, rest.role ? `${rest.role} ${ours}` : ours));
}

/** An id or a class may be written as CSS has it. */
function readingsOfKeys(part: SelectorPart): Reading[] {
  const { id, class: classes } = part;
  const asCss = classes && /^[\w .-]+$/.test(classes) && !part.css ? `css=${classes.replace(/^\.?| +/g, ".")}` : undefined;
  return [
    ...(id?.startsWith("#") ? reading(part, `id=${id}`, `id=${selectorText(id.slice(1))}`) : []),
    ...(asCss ? reading({ ...part, class: undefined }, `class=${classes}`, asCss) : []),
  ];
}

export const otherReadingsOf = (part: SelectorPart): Reading[] => [...readingsOfName(part), ...readingsOfKeys(part)];
