import type { AppContext } from "../call/app-context.ts";
import { type Diff, diffLines, firstMoved } from "../format/diff.ts";
import { type Line, outline, wordsOf } from "../format/outline.ts";
import { withinBudget } from "../limits.ts";
import type { Tree } from "../model/driver.ts";
import { ancestorsOf, flatten, has, isDialog, isGridLine, type UiNode } from "../model/node.ts";
import { holdsState } from "../selector/match.ts";
import { clip, counted } from "../text/quoting.ts";
import { snapshotOf } from "./snapshot.ts";
import { announceWindows, windowKeysIn } from "./window-events.ts";

/** Lines as a snapshot has them. */
export interface Changes {
  appeared: string[];
  changed: string[];
  went: string[];
  /** How many more lines changed than the reply has room for. */
  omitted: number;
  /** How many lines are left out because only their numbers changed, as they had been doing by themselves. */
  ticking?: number;
  /** In place of the lists, where the whole screen is another one. */
  snapshot?: string;
}

export const NO_CHANGES: Changes = { appeared: [], changed: [], went: [], omitted: 0 };
const SHOWN_WENT = 12;
const SHOWN_ORDER = 8;
/** A line shows this much of any text. */
const FAR_IN = 120;

const NUMBER = /-?\d+(?:[.,]\d+)*(?:e[-+]\d+)?/g;

function topmost(lines: Line[]): Line[] {
  const all = new Set(lines);
  return lines.filter((line) => !line.above || !all.has(line.above));
}

/** A bounded tree also loses what merely moved out of its bound, so those are asked after. */
async function reallyGone(ctx: AppContext, lines: Line[], treeWasCut: boolean): Promise<Line[]> {
  const results = await Promise.all(
    lines.map(async ({ node }) => {
      const { total, children, cut } = node.parent ?? {};
      if (!treeWasCut && !cut && (total ?? 0) <= (children?.length ?? 0)) return true;
      const now = await ctx.inspect(node.key);
      return !now || !holdsState(now, "visible");
    }),
  );
  return lines.filter((_, index) => results[index]);
}

/** The part of a long text in which it differs from another. Undefined if the difference is near enough to the start to show as it is. */
function differingPart(text: string, other: string): string | undefined {
  let at = 0;
  while (at < text.length && text[at] === other[at]) at++;
  return at < FAR_IN || text === other ? undefined : `…${text.slice(at - 30)}`;
}

/** For a change too far into a text for its line to show. */
async function longTextWords(ctx: AppContext, was: UiNode, now: UiNode): Promise<string | undefined> {
  const { show, call } = ctx;
  const [old = "", fresh = ""] = [was, now].map(({ name }) => call.secrets.mask(name));
  const part = differingPart(fresh, old);
  if (part)
    return `${now.role} ${show.text(part, 300)}${now.role === "text" ? "" : ` ${show.element(now).ref}`} (was ${show.text(differingPart(old, fresh) ?? "", 80)})`;
  if (has(now, "password")) return undefined;
  const value = differingPart(call.secrets.mask(now.value ?? ""), call.secrets.mask(was.value ?? ""));
  if (value) return `${show.brief(now)} value=${show.text(value)}`;
  if (was.value !== now.value || was.digest === now.digest) return undefined;
  const whole = call.secrets.mask((await ctx.inspect(now.key))?.value ?? "");
  return `${show.brief(now)} changed further on in its text, which ends ${show.text(`…${whole.slice(-120)}`)}`;
}

/** What has scrolled or moved, and what is selected. A caret, a movement or a new look is told only if nothing else changed. */
function viewWords({ show }: AppContext, before: Tree, after: Tree, isQuiet: boolean): string[] {
  const words: string[] = [];
  if ((before.selection ?? "") !== (after.selection ?? "") && (after.selection || isQuiet))
    words.push(after.selection ? `selected ${show.text(after.selection, 80)}` : "no text is selected now");
  if (!isQuiet || words.length > 0) return words;
  if (before.theme && after.theme && before.theme !== after.theme) return ["the page was restyled: a screenshot shows how"];
  const old = new Map(flatten(before.nodes).map((node) => [node.key, node]));
  const nodes = flatten(after.nodes);
  const scrolled = nodes.find(({ key, scroll }) => old.has(key) && old.get(key)?.scroll !== scroll);
  if (scrolled) return [`${show.brief(scrolled, 60)} scrolled`];
  const moved = nodes.flatMap((node) => {
    const [from, to] = [old.get(node.key)?.bounds, node.bounds];
    const [x, y] = from && to ? [to.x - from.x, to.y - from.y] : [0, 0];
    return Math.abs(x) + Math.abs(y) > 1 && !isGridLine(node) && !node.ticking ? [{ node, x, y }] : [];
  });
  const first = moved.find(({ node }) => node.name && !has(node, "offscreen")) ?? moved[0];
  if (first)
    return [`${moved.length > 1 ? "scrolled or moved" : "moved"}: ${show.withoutRefs.brief(first.node, 60)} by ${first.x},${first.y}`];
  const restyled = nodes.filter(({ key, look }) => old.has(key) && old.get(key)?.look !== look);
  const names = restyled.slice(0, 3).map((node) => show.brief(node, 60));
  if (names.length > 0) return [`${names.join(", ")} ${names.length > 1 ? "were" : "was"} restyled: a screenshot shows how`];
  const hasCaretMoved =
    before.caret !== undefined &&
    after.caret !== undefined &&
    before.caret !== after.caret &&
    focusedIn(before)?.key === focusedIn(after)?.key;
  return hasCaretMoved ? [`the caret is now at ${after.caret}`] : [];
}

function changeWords(ctx: AppContext, before: Line, after: Line): string {
  const [bare, was, now] = [ctx.show.withoutRefs, before.node, after.node];
  const words = wordsOf(after, ctx.show);
  if (isGridLine(now)) return words;
  if (was.role === "row") return `${words} (was ${clip(bare.row(was), 120)})`;
  const lost = was.states.filter(
    (state) => !has(now, state) && ["disabled", "checked", "selected", "pressed", "invalid", "readonly"].includes(state),
  );
  const unit = now.headers ? "row" : "item";
  const earlier = [
    ...(was.name === now.name || after.nameless ? [] : [bare.text(was.name, 80)]),
    ...(was.value === now.value ? [] : [`value=${bare.text(bare.valueOf(was), 80)}`]),
    ...(was.total === now.total ? [] : [was.total === undefined ? `fewer ${unit}s` : counted(was.total, unit)]),
    ...lost,
  ];
  const isEmptied = was.value && now.value === "" && has(was, "focused") && !has(now, "focused");
  return earlier.length > 0 ? `${words} (was ${earlier.join(" ")})${isEmptied ? ", emptied as it lost the focus" : ""}` : words;
}

function orderWords({ show }: AppContext, before: Line[], after: Line[], diff: Diff, compared: (line: Line) => string): string[] {
  const told = new Set(diff.changed.flatMap((pair) => [pair.before, pair.after]));
  // Windows are in the order of their stacking, and a terminal's lines are told as they are drawn.
  const counts = (line: Line): boolean => {
    const { node, note } = line;
    return !note && !told.has(line) && node.name !== "" && node.role !== "window" && !isDialog(node) && !isGridLine(node);
  };
  return firstMoved(before.filter(counts), after.filter(counts), (line) => `${compared(line)}\n${line.node.name}`)
    .slice(0, 3)
    .map((first) => {
      const holder = first.above?.node;
      const siblings = after.filter(({ node, above, note }) => above?.node === holder && !note && node.name);
      const from = Math.max(0, siblings.indexOf(first) - 1);
      const names = siblings.slice(from, from + SHOWN_ORDER).map(({ node }) => show.text(node.name, 40));
      const all = [...(from > 0 ? ["…"] : []), ...names, ...(from + SHOWN_ORDER < siblings.length ? ["…"] : [])];
      return `${holder ? `${show.brief(holder, 60)} is` : "these are"} in a new order: ${all.join(", ")}`;
    });
}

/** What the caller needs to know of the difference between two looks at an app. */
export async function changesBetween(ctx: AppContext, before: Tree, after: Tree): Promise<Changes> {
  announceWindows(ctx, windowKeysIn(before), after);
  const [oldLines, newLines] = [outline(before.nodes), outline(after.nodes)];
  const oldKeys = new Set(oldLines.map(({ node }) => node.key));
  const bare = ctx.show.withoutRefs;
  const said = new Map<Line, string>();
  for (const line of [...oldLines, ...newLines].filter(({ note }) => !note))
    said.set(
      line,
      `${wordsOf(line, bare).replace(/ focused\b(?=[^"]*$)/, "")}\n${line.node.value}\n${line.node.digest}\n${line.nameless ? "" : line.node.name}`,
    );
  const compared = (line: Line): string => said.get(line) ?? "";
  const diff = diffLines(oldLines, newLines, compared);
  const replaced = !newLines.some(({ node }) => oldKeys.has(node.key)) && !after.nodes.some(isDialog);
  if (replaced && (before.url !== after.url || diff.appeared.length > newLines.length / 2))
    return { ...NO_CHANGES, snapshot: snapshotOf(ctx, after, 0, 7000).text };

  // What is out of view may only have moved into the bound of a tree that was cut.
  const fresh = new Set(before.cut ? diff.appeared.filter(({ node }) => !has(node, "offscreen")) : diff.appeared);
  const depthOf = (line: Line): number => (line.above && fresh.has(line.above) ? depthOf(line.above) + 1 : 0);
  const withNotes = newLines.filter((line) => fresh.has(line) || (line.note && line.above && fresh.has(line.above)));
  const fitting = withinBudget(withNotes, (line) => `${wordsOf(line, bare)}            `, 4000);
  const appeared = fitting.map((line) => clip(`${"  ".repeat(depthOf(line))}${wordsOf(line, ctx.show)}`, 1500));
  const wording = (line: Line): string => compared(line).replace(NUMBER, "0");
  const news = diff.changed.filter((pair) => !pair.before.node.ticking || wording(pair.before) !== wording(pair.after));
  const told = withinBudget(news, ({ after: line }) => wordsOf(line, bare).repeat(isGridLine(line.node) ? 1 : 2), 4000);
  const changed: string[] = [];
  for (const { before: was, after: now } of told) {
    const far = isGridLine(now.node) || now.nameless ? undefined : await longTextWords(ctx, was.node, now.node);
    changed.push(clip(far ?? changeWords(ctx, was, now), 1500));
  }
  // A terminal's lines scroll away or are drawn over, which the new ones show well enough.
  const scrolled = ({ node }: Line): boolean => isGridLine(node) && (diff.appeared.length > 0 || !node.name);
  const silent = new Set(after.blindSpots.flatMap(({ kind, node }) => (kind === "unanswered" && node ? node.key : [])));
  const isUnseen = ({ node }: Line): boolean => ancestorsOf(node).some(({ key }) => silent.has(key));
  const tops = after.blockedByDialog ? [] : topmost(diff.went).filter((line) => !scrolled(line) && !isUnseen(line));
  const went = (await reallyGone(ctx, tops.slice(0, SHOWN_WENT), after.cut === true)).map((line) => clip(wordsOf(line, bare), 120));
  const omitted =
    withNotes.length - appeared.length + news.length - changed.length + (went.length > 0 ? Math.max(0, tops.length - SHOWN_WENT) : 0);
  changed.push(...orderWords(ctx, oldLines, newLines, diff, compared));
  changed.push(...viewWords(ctx, before, after, appeared.length + changed.length + went.length === 0));
  for (const line of [...appeared, ...changed, ...went]) ctx.call.secrets.ownWords(line);
  return { appeared, changed, went, omitted, ticking: diff.changed.length - news.length || undefined };
}

export function focusedIn(tree: Tree): UiNode | undefined {
  return flatten(tree.nodes).findLast((node) => has(node, "focused"));
}
