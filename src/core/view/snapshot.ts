import type { AppContext } from "../call/app-context.ts";
import { blindSpotWords, notSeenLines } from "../format/blind-spots.ts";
import { byUrgency, outline, withShortRuns, wordsOf } from "../format/outline.ts";
import { LIMITS } from "../limits.ts";
import type { NextLook, Tree, TreeRequest } from "../model/driver.ts";
import { flatten, has, type UiNode } from "../model/node.ts";
import { clip, printable } from "../text/quoting.ts";
import { windowKeysIn } from "./window-events.ts";

export interface Snapshot {
  app: string;
  title: string;
  url?: string;
  /** The header line, then a node a line. */
  text: string;
  /** Where the next page starts, if there is one. */
  next_offset?: number;
}

const MAX_NODES = 700;
const MAX_ROWS = 30;

type LookOptions = { root?: UiNode; hidden?: boolean; covered?: boolean; offset?: number };

function requestFor({ root, hidden = false, covered, offset = 0 }: LookOptions): TreeRequest {
  return { root, hidden, covered, maxNodes: MAX_NODES + 4 * offset, maxRows: MAX_ROWS };
}

/** A field that shows its password may no longer say that it holds one, so its text becomes a secret. */
function notePasswords({ app, call }: AppContext, tree: Tree): void {
  const { passwordFields } = app.record;
  for (const node of flatten(tree.nodes)) {
    if (!node.value) continue;
    if (has(node, "password")) passwordFields.add(node.key);
    else if (passwordFields.has(node.key)) call.secrets.add(node.value);
  }
}

export async function lookAt(ctx: AppContext, options: LookOptions = {}): Promise<Tree> {
  const tree = await ctx.ask((driver) => driver.tree(requestFor(options)));
  notePasswords(ctx, tree);
  ctx.app.record.knownWindows ??= windowKeysIn(tree);
  return tree;
}

/** A page that draws itself by script may stay blank for a while after it has loaded. Waits for it, and gives whether it had to. */
export async function waitOutBlankPage(ctx: AppContext, tree: Tree): Promise<boolean> {
  if (tree.nodes.length > 0 || !/^https?:/.test(tree.url ?? "")) return false;
  await ctx.until(ctx.call.timeouts.timeout_ms, async () => (await lookAt(ctx)).nodes[0]);
  return true;
}

/** Announces a plain `lookAt`, and a fresh look at these nodes. */
export function nextLook(...nodes: UiNode[]): NextLook {
  return { tree: requestFor({}), keys: nodes.map(({ key }) => key) };
}

/** One page of a tree. Only the lines on the page get refs. */
export function snapshotOf(ctx: AppContext, tree: Tree, offset = 0, budget: number = LIMITS.replyBytes): Snapshot {
  const { app, show } = ctx;
  const all = outline(tree.nodes);
  const bare = show.withoutRefs;
  const crowded = all.reduce((bytes, line) => bytes + 2 * line.depth + wordsOf(line, bare).length + 8, 0) > budget;
  const lines = byUrgency(crowded ? withShortRuns(all, (line) => wordsOf(line, bare)) : all, crowded);
  const address = tree.url ? ` ${printable(clip(ctx.call.secrets.mask(tree.url), 300))}` : "";
  const page = [`app ${app.name} (${app.kind}) ${show.text(tree.title)}${address}`];
  let next = offset;
  for (let left = budget; left > 0 && next < lines.length; next++) {
    const line = lines[next];
    const words = line ? clip(`${"  ".repeat(Math.min(line.depth, 12))}${wordsOf(line, show)}`, 1500) : "";
    left -= Buffer.byteLength(words) + 1;
    page.push(words);
  }
  if (offset === 0) page.push(...notSeenLines(blindSpotWords(show, tree.blindSpots)));
  const more = next < lines.length || (tree.cut === true && next > offset);
  if (more) page.push(`… ${tree.cut ? "more" : `${lines.length - next} more`} lines: snapshot offset=${next}, or find what you need`);
  else if (lines.length === 0) page.push("(nothing is shown)");
  else if (offset >= lines.length) page.push(`(the snapshot ends at line ${lines.length})`);
  return {
    app: app.name,
    title: tree.title,
    url: tree.url,
    text: ctx.call.secrets.ownWords(page.join("\n")),
    next_offset: more ? next : undefined,
  };
}
