// A selector that matches nothing as it is written may have been meant otherwise. A claim of absence must hold either way.
import { ROLES } from "../model/node.ts";
import { otherSpellingsOf } from "../text/names.ts";
import { escapedForPattern, patternMeantBy } from "../text/pattern.ts";
import { squeeze } from "../text/squeeze.ts";
import { type Condition, parseSelector, type SelectorPart, STATE_WORDS, selectorText } from "./parse.ts";

export interface Reading {
  written: string;
  /** How palpa writes the other meaning. */
  ours: string;
  parts: SelectorPart[];
  isOfName?: boolean;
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
  [/^(\w+)[\s:]+(\w+)$/, ([word = "", state = ""]) => ROLES.has(word) && STATE_WORDS.includes(state) && `${word} [${state}]`],
  [
    /^(?![A-Z]\w* \d+$)(\w+)\s*(?:(~)|[\s:=(])\s*(.+?)\)?$/s,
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

/** A message is easily quoted without its icon or its full stop. */
function readingsOfMessage(part: SelectorPart): Reading[] {
  if (part.name?.kind !== "whole" || !/\p{L}/u.test(part.name.text)) return [];
  const { text } = part.name;
  const [words, icon] = [escapedForPattern(squeeze(text)), String.raw`[\p{So}\ufe0f]+`];
  const pattern = new RegExp(`^(?!${words}$)(?:${icon} ?)?${words}[.!]?(?: ?${icon})?$`, "iu");
  const conditions: Condition[] = [...part.conditions, { negated: false, property: "name", test: { kind: "pattern", pattern } }];
  return [{ written: text, ours: `~${selectorText(text)}`, parts: [{ ...part, name: { kind: "part", text }, conditions }] }];
}

/** A state may be written as a property, which only some elements have. */
function readingsOfStates(part: SelectorPart): Reading[] {
  return part.conditions.flatMap((condition, at) => {
    if (!("property" in condition) || condition.test.kind !== "whole" || !STATE_WORDS.includes(condition.property)) return [];
    const { property: state, test } = condition;
    if (!/^(true|false)$/i.test(test.text)) return [];
    const negated = condition.negated !== /^false$/i.test(test.text);
    const parts = [{ ...part, conditions: part.conditions.with(at, { negated, state }) }];
    return [{ written: `[${state}=${test.text}]`, ours: `[${negated ? "!" : ""}${state}]`, parts }];
  });
}

export function otherReadingsOf(part: SelectorPart): Reading[] {
  const ofName = [...readingsOfName(part), ...readingsOfMessage(part)].map((each) => ({ ...each, isOfName: true }));
  return [...ofName, ...readingsOfKeys(part), ...readingsOfStates(part)];
}
