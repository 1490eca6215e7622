import type { AppContext } from "../call/app-context.ts";
import { PalpaError } from "../errors.ts";
import type { ShownText } from "../model/blind-spots.ts";
import { has, isCheckable, isItem, type UiNode } from "../model/node.ts";
import { hasTypedValue, hasValue } from "../model/read-back.ts";
import { isOcr } from "../ocr/locate.ts";
import { labelledBy, mayBeLabel } from "../selector/labelled.ts";
import { holdsState } from "../selector/match.ts";
import type { Selector } from "../selector/parse.ts";
import { rowAround } from "../selector/query.ts";
import { ambiguousError, type Preference, preferred } from "../selector/resolve.ts";
import { textsMatching } from "../text/pattern.ts";
import { counted } from "../text/quoting.ts";
import { squeeze } from "../text/squeeze.ts";
import { withValue } from "../view/content.ts";
import { checkEvent, checkExit, checkUrl } from "./app-checks.ts";
import type { LookOptions } from "./complete-look.ts";
import { matchesOf, textUnder } from "./complete-look.ts";
import { type Assertion, type AssertionResult, type Expectation, missing, QUICK, type Wording } from "./expectation.ts";
import { checkOcr } from "./ocr.ts";
import { checkRequests } from "./requests.ts";
import { holderOfState } from "./state-holders.ts";
import { untoldState } from "./untold-states.ts";

const MOST_TEXTS = 2000;
/** These often go by the name of the control that they label, or that shows them. */
const NAMESAKES = ["text", "heading", "tabpanel", "region"];
const HOLD_ITEMS = ["listbox", "tree", "table", "grid", "treegrid", "tablist"];
const HOLD_FIELDS = ["group", "radiogroup", "form"];

/** Several matches can be judged only where they agree. */
async function checkEach(
  ctx: AppContext,
  target: Selector,
  hidden: boolean | undefined,
  expected: Wording,
  fits: Preference,
  assertion: (node: UiNode) => Omit<AssertionResult, "expected">,
  completed = async (node: UiNode): Promise<UiNode> => node,
): Promise<AssertionResult> {
  const nodes = preferred((await matchesOf(ctx, target, { ...QUICK, hidden })).nodes, target, [fits]);
  for (const [index, node] of nodes.entries()) nodes[index] = await completed(node);
  const [first, ...others] = nodes.map((node) => ({ expected, node, ...assertion(node) }));
  if (!first) return missing(ctx, target, expected);
  if (others.every(({ holds }) => holds === first.holds)) return first;
  return { ...first, holds: false, problem: () => ambiguousError(ctx, target, nodes) };
}

const isTicked = (node: UiNode): boolean =>
  has(node, "pressed") || (["radio", "checkbox", "menuitemradio"].includes(node.role) && has(node, "checked"));

async function checkState(
  ctx: AppContext,
  target: Selector,
  state: NonNullable<Expectation["state"]>,
  hidden: boolean | undefined,
  look: LookOptions,
): Promise<AssertionResult> {
  const expected: Wording = [target.source, `to be ${state}`];
  if (state === "visible" || state === "hidden" || state === "gone") {
    const { nodes, blindSpots } = await matchesOf(ctx, target, { ...look, hidden: state === "gone" });
    const [node] = nodes;
    const actual = node ? ctx.show.element(node).line : "nothing of the kind is shown";
    return {
      holds: (state === "visible") === (node !== undefined),
      expected,
      actual,
      node,
      unseen: state === "visible" && !node,
      blindSpots: node ? [] : blindSpots,
    };
  }
  const fits: Preference = (node) => (state.endsWith("checked") ? isCheckable(node) : !NAMESAKES.includes(node.role));
  const test = (node: UiNode): Omit<AssertionResult, "expected"> => ({
    holds: holdsState(node, state) || (state === "focused" && has(node, "active")) || (state === "selected" && isTicked(node)),
    actual: ctx.show.element(node).line,
  });
  const result = await checkEach(ctx, target, hidden, expected, fits, test, (node) => holderOfState(ctx, node, state));
  const untold = result.node && !result.problem && (await untoldState(ctx, result.node, state));
  return untold ? { ...result, problem: async () => untold } : result;
}

function checkValue(ctx: AppContext, target: Selector, wanted: string, hidden: boolean | undefined): Promise<AssertionResult> {
  const expected: Wording = [target.source, `to have the value ${ctx.show.text(wanted)}`];
  const lines = (text: string): string => text.replaceAll("\r\n", "\n").normalize("NFC");
  // Who names a text by all that it says does not ask what it says.
  const isNamedWhole = target.parts.at(-1)?.name?.kind === "whole";
  const standsForField = (node: UiNode): boolean => mayBeLabel(node) && isNamedWhole && lines(node.name) !== lines(wanted);
  const fieldOf = async (node: UiNode): Promise<UiNode> => {
    const field = standsForField(node) ? await labelledBy(ctx, node) : node;
    return field.value === undefined ? node : field;
  };
  return checkEach(
    ctx,
    target,
    hidden,
    expected,
    (node) => node.value !== undefined || node.codeEditor === true,
    (node) => {
      if (has(node, "password") && wanted)
        throw new PalpaError("unsupported", "A password's value is never read. Expect what follows from it instead.");
      if (node.value === undefined && HOLD_ITEMS.includes(node.role))
        throw new PalpaError("bad_input", `${ctx.show.brief(node)} has no value. Expect that one of its items is selected.`);
      if (node.value === undefined && HOLD_FIELDS.includes(node.role))
        throw new PalpaError("bad_input", `${ctx.show.brief(node)} has no value. Expect the value or the state of a field in it.`);
      if (
        node.value === undefined &&
        isCheckable(node) &&
        !isItem(node) &&
        !node.role.endsWith("cell") &&
        lines(node.name) !== lines(wanted)
      )
        throw new PalpaError("bad_input", `${ctx.show.brief(node)} has no value. Expect its state: checked or unchecked.`);
      const noField = async (): Promise<PalpaError> =>
        new PalpaError("bad_input", `${ctx.show.brief(node)} is only text, and no field was found for it. Target the field.`);
      return {
        blindSpots: node.value === undefined && has(node, "pixels") && !node.toggles ? [{ kind: "pixels", node }] : undefined,
        problem: node.value === undefined && standsForField(node) ? noField : undefined,
        holds: lines(node.value ?? node.name) === lines(wanted) || (hasTypedValue(node) && hasValue(wanted, node)),
        actual: ctx.show.text(node.value === undefined ? node.name : ctx.show.valueOf(node), 300),
      };
    },
    async (node) => withValue(ctx, await fieldOf(node)),
  );
}

/** The part of a text where the most of the wanted one is found, to show beside it. */
function closestPart(text: string, wanted: string): string {
  const lower = text.toLowerCase();
  for (let length = Math.min(wanted.length, 200); length >= 3; length--) {
    const at = lower.indexOf(wanted.toLowerCase().slice(0, length));
    if (at >= 0) return `${at > 60 ? "…" : ""}${text.slice(Math.max(0, at - 60), at + wanted.length + 100)}`;
  }
  return text;
}

async function checkText(
  ctx: AppContext,
  target: Selector | undefined,
  text: string | RegExp,
  look: LookOptions,
): Promise<AssertionResult> {
  const expected: Wording = [target?.source ?? ctx.app.name, `to show ${ctx.show.text(String(text))}`];
  const matches = target ? await matchesOf(ctx, target, { ...look, depth: look.depth === "quick" ? "quick" : "exhaustive" }) : undefined;
  const nodes = matches?.nodes.slice(0, MOST_TEXTS) ?? [undefined];
  if (target && nodes.length === 0) return missing(ctx, target, expected);
  const wanted = squeeze(String(text));
  const passes = (shown: string): boolean =>
    typeof text === "string" ? squeeze(shown).includes(wanted) : textsMatching(text, [shown]).size > 0;
  // Only one look at a time can scroll.
  const looks: ShownText[] = look.depth === "complete" ? [] : await Promise.all(nodes.map((node) => textUnder(ctx, node, passes, look)));
  for (const node of nodes.slice(looks.length)) looks.push(await textUnder(ctx, node, passes, look));
  const index = looks.findIndex((shown, at) => passes(shown.text) || (nodes[at]?.role === "window" && passes(nodes[at].name)));
  const shown = ctx.call.secrets.mask(squeeze(looks[Math.max(index, 0)]?.text ?? ""));
  const blindSpots = looks.flatMap((each) => each.blindSpots);
  // A canvas blocks no claim about what is around it. Aimed at the canvas itself, the claim could never fail.
  for (const node of matches?.nodes ?? [])
    if (has(node, "pixels") && !blindSpots.some((spot) => spot.node?.key === node.key)) blindSpots.push({ kind: "pixels", node });
  // A target that matches rows of a virtual list has more matches than were seen.
  if (matches?.nodes.some(rowAround)) blindSpots.push(...matches.blindSpots.filter(() => nodes.length > 1));
  if (nodes.length < (matches?.nodes.length ?? 0))
    blindSpots.push({ kind: "capped", detail: `only the first ${MOST_TEXTS} matches were read` });
  return {
    holds: index >= 0,
    expected,
    actual: ctx.show.text(closestPart(shown, wanted), 300),
    node: nodes[Math.max(index, 0)],
    final: ctx.app.record.exitStatus !== undefined,
    blindSpots: index >= 0 ? [] : blindSpots,
  };
}

async function checkCount(
  ctx: AppContext,
  target: Selector,
  count: number,
  hidden: boolean | undefined,
  look: LookOptions,
): Promise<AssertionResult> {
  const { nodes, blindSpots } = await matchesOf(ctx, target, { ...look, hidden, enough: count + 1 });
  const expected = `${counted(count, "match", "matches")} of ${target.source}`;
  const actual = `${blindSpots.length > 0 ? "at least " : ""}${nodes.length}`;
  return { holds: nodes.length === count, expected, actual, blindSpots: nodes.length > count ? [] : blindSpots };
}

/** One assertion for each condition of an expectation. */
export function assertionsOf(ctx: AppContext, expectation: Expectation): Assertion[] {
  const { target, state, text, value, count, url, exit_code, event, hidden } = expectation;
  const assertions: Assertion[] = [];
  if (target && isOcr(target))
    return [() => checkOcr(ctx, target, expectation), ...assertionsOf(ctx, { ...expectation, target: undefined })];
  if (event === "request") return [async () => checkRequests(ctx, expectation)];
  if (event !== undefined) assertions.push(() => checkEvent(ctx, expectation));
  if (exit_code !== undefined) assertions.push(async () => checkExit(ctx, exit_code));
  if (text !== undefined && !event) assertions.push((look) => checkText(ctx, target, text, look));
  if (url !== undefined && !event) assertions.push(() => checkUrl(ctx, url));
  if (!target) return assertions;
  if (value !== undefined) assertions.push(() => checkValue(ctx, target, value, hidden));
  if (count !== undefined) assertions.push((look) => checkCount(ctx, target, count, hidden, look));
  const targetIsUsed = value !== undefined || count !== undefined || (text !== undefined && !event) || event?.startsWith("signal:");
  if (state || !targetIsUsed) assertions.push((look) => checkState(ctx, target, state ?? "visible", hidden, look));
  return assertions;
}
