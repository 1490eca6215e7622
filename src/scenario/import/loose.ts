// The selectors of ui-blackbox: the first reading that matches wins, and a frame is looked in only where it is named.
import { hasCode, PalpaError } from "../../core/errors.ts";
import { selectorText } from "../../core/selector/parse.ts";
import { poll } from "../../core/waiting.ts";
import type { Arguments, StepCommand } from "../format/model.ts";
import type { SelectorMatch, StepExecutor } from "../format/step-executor.ts";

const ROLES = ["button", "link", "textbox", "checkbox", "radio", "combobox", "tab", "menuitem", "option", "heading"];
const unquoted = (text: string): string => text.trim().replace(/^(["'])(.*)\1$/s, "$2");

/** A selector inside nested frames, which are given by their CSS. */
export const inFrames = (frames: string[], ...selector: string[]): string =>
  [...frames.map((css) => `css=${css}`), ...selector].join(" >> ");

/** Our selectors for one of theirs, in the order in which they are tried. */
export function readingsOf(selector: string): string[] {
  const [, prefix, rest = ""] = /^(testid|role|text|css)=(.*)$/s.exec(selector.trim()) ?? [];
  const [byTestId, byText] = [(id: string) => `css=[data-testid=${JSON.stringify(id)}]`, (text: string) => `~${selectorText(text)}`];
  if (prefix === "testid") return [byTestId(unquoted(rest))];
  if (prefix === "text") return [`${byText(unquoted(rest))} [innerText~${selectorText(unquoted(rest))}]`];
  if (prefix === "css") return [`css=${rest}`];
  if (prefix === "role") {
    const [, role = "", name] = /^(\w*)\s*(?:\[?(?:name=)?(.+?)\]?)?$/s.exec(rest.trim()) ?? [];
    // No node has this role, since a paragraph is plain text here.
    if (role === "paragraph") return [`css=p,[role=paragraph]${name ? ` >> ${byText(unquoted(name))}` : ""}`];
    return [name ? `${role} ${byText(unquoted(name))}` : role];
  }
  const mayBeCss = /[#[\]>]|^\./.test(selector);
  if (mayBeCss && !/\s/.test(selector)) return [`css=${selector}`];
  return [
    ...(mayBeCss ? [`css=${selector}`] : []),
    byTestId(selector),
    ...ROLES.map((role) => `${role} ${byText(selector)}`),
    byText(selector),
  ];
}

/** The arguments of an action with a target of ours in place of its loose one. */
export async function withExactTarget(
  executor: StepExecutor,
  { command, input, loose }: StepCommand,
  signal: AbortSignal,
): Promise<Arguments> {
  if (!loose) return input;
  const { selector, frames } = loose;
  const readings = readingsOf(selector).map((reading) => inFrames(frames, reading));
  const hidden = input.hidden === true || input.action === "upload";
  const look = async (): Promise<{ reading: string; all: SelectorMatch[]; own: SelectorMatch[] } | undefined> => {
    for (const reading of readings) {
      // Text with a > in it is tried as CSS first, and may not be valid CSS.
      const all = await executor
        .matches(input.app, reading, hidden, signal)
        .catch((error: unknown) => (hasCode(error, "bad_input") && readings.length > 1 ? [] : Promise.reject(error)));
      const own = all.filter((match) => match.frames === frames.length);
      if (own.length > 0) return { reading, all, own };
    }
    return undefined;
  };
  const found = await poll(input.count === undefined ? Number(input.timeout_ms ?? 2000) : 0, look, { signal });
  const { reading = readings.at(-1) ?? "", all = [], own = [] } = found ?? {};
  if (typeof input.count === "number") {
    const others = (found ? all.length : (await executor.matches(input.app, reading, hidden, signal)).length) - own.length;
    return { ...input, target: reading, count: input.count + others };
  }
  if (own.length > 1 && command === "act")
    throw new PalpaError("ambiguous", `${selector} matches ${own.length} elements, as ${reading}. Narrow it.`);
  const [first] = own;
  if (first) return { ...input, target: all.length > 1 ? `${reading} [nth=${all.indexOf(first) + 1}]` : reading };
  if ((await executor.matches(input.app, reading, hidden, signal)).length > 0)
    throw new PalpaError("not_found", `${selector} matches only in another frame. Name that frame first.`);
  // The command's own error says what is there instead.
  return { ...input, target: reading, ...("timeout_ms" in input && { timeout_ms: 0 }) };
}
