import { PalpaError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import { ROLES, STATES } from "../model/node.ts";
import { didYouMean } from "../text/names.ts";
import { translationOf } from "./foreign.ts";

export type TextTest = { kind: "whole" | "part"; text: string } | { kind: "pattern"; pattern: RegExp };

export type Condition = { negated: boolean } & ({ state: string } | { property: string; test: TextTest });

/** What stands between two `>>`. */
export interface SelectorPart {
  ref?: string;
  css?: string;
  /** Text in pixels. Only the last part has it. */
  ocr?: TextTest;
  role?: string;
  name?: TextTest;
  id?: string;
  class?: string;
  conditions: Condition[];
  /** From 1. */
  nth?: number;
}

export interface Selector {
  source: string;
  parts: SelectorPart[];
}

export const STATE_WORDS: readonly string[] = [...STATES, "enabled", "visible"];
const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
const PATTERN = String.raw`/(?:[^/\\\[]|\\.|\[(?:[^\]\\]|\\.)*\])+/[imsu]*`;
const token = (source: string): RegExp => new RegExp(String.raw`\s*(?:${source})`, "ys");
const END = String.raw`(?=$|[\s\[]|>>)`;

const TOKENS = {
  inside: token(">>"),
  ref: token(String.raw`(@e\d+)${END}`),
  css: token(String.raw`css=((?:${QUOTED}|'[^']*'|(?!>>|\s\[nth=)[^"'])+)`),
  ocr: token(String.raw`ocr(~=?|=)\s*(${QUOTED}|${PATTERN}${END}|(?:(?!>>)[^\["])+)`),
  role: token(String.raw`([a-z]+)(?=$|[\s\["~]|>>)`),
  keyed: token(String.raw`(id|class)=(${QUOTED}|'[^']*'|(?:(?!>>)[^\s\["])+)`),
  name: token(String.raw`(?:name=?)?(~?)\s*(${QUOTED}|${PATTERN})${END}`),
  bareName: token(String.raw`name([=~])((?:(?!>>)[^\["])+)`),
  condition: token(String.raw`\[\s*(!?)\s*([\w.:-]+)\s*(?:(~=?|=)\s*(${QUOTED}|${PATTERN}(?=\s*\])|[^\]"]*))?\s*\]`),
  plain: token(String.raw`((?:(?!>>|\s\[).)+)`),
};

/** The start of something that can only have been meant as a selector. */
const DELIBERATE = /^(?:@e\d+\s*(?:\[|>>)|(?:id|class|css|name)=|ocr[=~]|~"|"[^"]*"\s*\[|([a-z]+)\s*(?:~?"|\[|\s\/))/;

class SyntaxFault extends Error {}

class Scanner {
  private at = 0;

  constructor(private readonly text: string) {}

  get rest(): string {
    return this.text.slice(this.at).trim();
  }

  take(pattern: RegExp, accept: (groups: string[]) => boolean = () => true): string[] | undefined {
    pattern.lastIndex = this.at;
    const groups = pattern
      .exec(this.text)
      ?.slice(1)
      .map((group) => group ?? "");
    if (!groups || !accept(groups)) return undefined;
    this.at = pattern.lastIndex;
    return groups;
  }
}

function unquoted(text: string): string {
  if (!text.startsWith('"')) return text.trim().replace(/^'([^']*)'$/, "$1");
  return text.slice(1, -1).replace(/\\(["\\nt])/g, (_, letter: string) => ({ n: "\n", t: "\t" })[letter] ?? letter);
}

function textTest(operator: string, text: string): TextTest {
  if (!new RegExp(`^${PATTERN}$`, "s").test(text)) return { kind: operator.startsWith("~") ? "part" : "whole", text: unquoted(text) };
  const close = text.lastIndexOf("/");
  try {
    return { kind: "pattern", pattern: new RegExp(text.slice(1, close), text.slice(close + 1)) };
  } catch {
    throw new SyntaxFault(`${text} is no valid regular expression.`);
  }
}

function addCondition(part: SelectorPart, [not, word = "", operator = "", text = ""]: string[]): void {
  const negated = not === "!";
  if (word === "nth") {
    part.nth = Number(unquoted(text));
    if (!Number.isInteger(part.nth) || part.nth < 1) throw new SyntaxFault("nth counts from 1.");
  } else if (operator) part.conditions.push({ negated, property: word, test: textTest(operator, text) });
  else if (STATE_WORDS.includes(word)) part.conditions.push({ negated, state: word });
  else throw new SyntaxFault(`[${word}] is no state.${didYouMean(word, STATE_WORDS)}`);
}

function takeTerm(scanner: Scanner, part: SelectorPart): boolean {
  const keyed = scanner.take(TOKENS.keyed);
  if (keyed) part[keyed[0] === "id" ? "id" : "class"] = unquoted(keyed[1] ?? "");
  const name = part.name ? undefined : (scanner.take(TOKENS.name) ?? scanner.take(TOKENS.bareName));
  if (name) part.name = textTest(name[0] ?? "", name[1] ?? "");
  const condition = scanner.take(TOKENS.condition);
  if (condition) addCondition(part, condition);
  return Boolean(keyed ?? name ?? condition);
}

function refuseForeign(text: string): void {
  const ours = translationOf(text);
  if (ours)
    throw new PalpaError(
      "bad_input",
      `${text} is no selector of palpa's. Write ${ours}, or name=${selectorText(text)} if that is the very text.`,
      { suggestions: [ours] },
    );
}

function takeOcr(scanner: Scanner, ocr: TextTest): SelectorPart {
  const part: SelectorPart = { ocr, conditions: [] };
  const condition = scanner.take(TOKENS.condition);
  if (condition) addCondition(part, condition);
  if (scanner.rest || part.conditions.length > 0) throw new SyntaxFault("Only [nth=N] can follow ocr=.");
  if (ocr.kind !== "pattern" && !ocr.text.trim()) throw new SyntaxFault("ocr= needs a text.");
  return part;
}

function takePart(scanner: Scanner): SelectorPart {
  const part: SelectorPart = { conditions: [] };
  const start = scanner.rest;
  const ocr = scanner.take(TOKENS.ocr);
  if (ocr) return takeOcr(scanner, textTest(ocr[0] ?? "", ocr[1] ?? ""));
  const follows = /^[a-z]+\s*(?:$|>>|~|["[/]|(?:id|class|name)[=~])/.test(start);
  const ref = scanner.take(TOKENS.ref)?.[0];
  const css = ref ? undefined : scanner.take(TOKENS.css)?.[0];
  const role = ref || css ? undefined : scanner.take(TOKENS.role, ([word = ""]) => follows && ROLES.has(word))?.[0];
  if (ref) part.ref = ref;
  else if (css) part.css = css.trim();
  else if (role) part.role = role;
  else if (!takeTerm(scanner, part)) {
    const plain = isDeliberate(start) ? undefined : scanner.take(TOKENS.plain)?.[0]?.trim();
    if (!plain) throw new SyntaxFault(start ? `It cannot be read from ${start.slice(0, 40)} on.` : "Something must follow >>.");
    refuseForeign(plain);
    part.name = { kind: "whole", text: plain };
  }
  while (takeTerm(scanner, part));
  return part;
}

function isDeliberate(text: string): boolean {
  const match = DELIBERATE.exec(text);
  return match !== null && (match[1] === undefined || ROLES.has(match[1]));
}

export function parseSelector(written: string): Selector {
  if (written.length > LIMITS.selectorLength) {
    throw new PalpaError("too_large", "The selector is over the limit of 2,000 characters. Use a ref, or a part of the name with ~.");
  }
  const source = written.trim();
  if (!source) throw new PalpaError("bad_input", 'The selector is empty. Give a ref, a name, or a role and a name: button "Save".');
  try {
    const scanner = new Scanner(source);
    const parts = [takePart(scanner)];
    while (scanner.take(TOKENS.inside)) parts.push(takePart(scanner));
    if (scanner.rest) throw new SyntaxFault(`It cannot be read from ${scanner.rest.slice(0, 40)} on.`);
    return { source, parts };
  } catch (fault) {
    if (!(fault instanceof SyntaxFault)) throw fault;
    const isPlain = !isDeliberate(source) && !/>>\s*ocr[=~]/.test(source);
    if (isPlain) refuseForeign(source);
    if (isPlain) return { source, parts: [{ name: { kind: "whole", text: source }, conditions: [] }] };
    throw new PalpaError(
      "bad_input",
      `The selector ${source} is not valid. ${fault.message} A selector looks like row ~"Ada" >> button "Edit" [enabled].`,
    );
  }
}

/** The ref, where the selector is one and nothing else. */
export function soleRef({ source }: Selector): string | undefined {
  return /^@e\d+$/.test(source) ? source : undefined;
}

/** Text as it is written inside a selector. */
export function selectorText(text: string): string {
  return `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n").replaceAll("\t", "\\t")}"`;
}
