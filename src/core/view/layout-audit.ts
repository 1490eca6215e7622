import type { AppContext } from "../call/app-context.ts";
import { hasCode } from "../errors.ts";
import type { Tree } from "../model/driver.ts";
import type { Rect, UiNode } from "../model/node.ts";
import { ancestorsOf, flatten, has, isControl } from "../model/node.ts";
import { intersection } from "../model/rectangles.ts";
import { bareName } from "../text/names.ts";

// Faults of a screen's layout. A false alarm costs more than a miss, so each rule leaves out what may be by design.

const LEAST_OVERLAP = 4;
const LEAST_SHARE = 0.15;
const MOST_PAIRS = 200;

const PLACEHOLDER =
  /\{\{\s*[\w.]+\s*\}\}|\$\{[\w.]+\}|(^|\s)(%(\d\$)?[sd]|%\d|\{\d\})([\s.,:]|$)|^\?\?\?.+\?\?\?$|^!\w+(\.\w+)+!$|\[missing .*translation\]|translation missing/i;
const KEY = /^[a-z][\w-]*(\.[a-z][\w-]*)+$/i;
const DOMAIN_OR_FILE =
  /^(www|com|org|net|java|javax)\.|\.([a-z]{1,3}\d?|[^aeiouy.]+|info|test|local|localhost|example|invalid|cloud|online|shop|site|store|tech|blog|html|json|yaml|toml|jpeg|webp|tiff|docx|xlsx|pptx|java|conf|lock|wasm|flac|epub|ipynb|sqlite|desktop|config|service|properties)$/i;

/** A raw key such as `menu.file.open` or `BTN_SAVE`, or a placeholder that was not filled in. */
export function isUntranslated(text: string, isCaption: boolean): boolean {
  if (PLACEHOLDER.test(text)) return true;
  if (KEY.test(text)) return !DOMAIN_OR_FILE.test(text) && /^[a-z]/.test(text) && (isCaption || /_|\..*\.|[a-z][A-Z]/.test(text));
  return isCaption && /^[A-Z]{2,}(_[A-Z\d]+)+$/.test(text);
}

const CAPTIONS = ["button", "tab", "menuitem", "heading", "checkbox", "radio", "columnheader"];
const isData = (node: UiNode): boolean =>
  [node, ...ancestorsOf(node)].some(({ role }) => ["row", "option", "treeitem", "code", "log", "terminal"].includes(role));

function untranslatedIn(nodes: UiNode[]): UiNode[] {
  const isCaption = (node: UiNode): boolean => CAPTIONS.includes(node.role) || node.value !== undefined;
  const isCode = (node: UiNode): boolean => /^(code|pre|kbd|samp)\b/.test(node.class ?? "");
  return nodes.filter(
    (node) => !has(node, "label") && !node.cells && !isData(node) && !isCode(node) && isUntranslated(bareName(node.name), isCaption(node)),
  );
}

const area = ({ width, height }: Rect): number => width * height;
const isBadge = ({ name, bounds }: UiNode): boolean => name.length <= 3 && (bounds?.width ?? 0) <= 40;

function overlaps(a: UiNode, b: UiNode): boolean {
  const shared = a.bounds && b.bounds && intersection(a.bounds, b.bounds);
  if (!shared || !a.bounds || !b.bounds || Math.min(shared.width, shared.height) < LEAST_OVERLAP) return false;
  const [small, large] = area(a.bounds) < area(b.bounds) ? [a, b] : [b, a];
  const share = area(shared) / Math.min(area(a.bounds), area(b.bounds));
  // A label or a button may sit inside a field, and anything on a picture. A text's box may be far wider than its words.
  const isInlaid =
    (large.value !== undefined && (share > 0.9 || small.role === "text")) ||
    (large.role === "text" && share > 0.9) ||
    (share > 0.9 && area(shared) < area(large.bounds ?? shared) / 3);
  return share >= LEAST_SHARE && !isInlaid && !isBadge(small) && !has(large, "pixels");
}

async function overlapsIn(ctx: AppContext, nodes: UiNode[]): Promise<UiNode[][]> {
  // A control with no name and no value may be an area that only takes clicks, and lie over another by design.
  const drawn = nodes.filter(
    (node) =>
      (isControl(node) || node.role === "text") &&
      (node.name || node.value !== undefined) &&
      !node.children?.length &&
      !has(node, "offscreen") &&
      !isData(node),
  );
  const pairs = drawn.flatMap((a, index) =>
    drawn.slice(index + 1).flatMap((b) => (a.parent === b.parent && overlaps(a, b) ? [[a, b] as const] : [])),
  );
  const found: UiNode[][] = [];
  const asDrawn = (node: UiNode): Promise<UiNode> =>
    ctx.ask(async ({ layout }) => ({ ...node, bounds: (await layout?.visiblePart?.(node)) ?? node.bounds }));
  for (const [a, b] of pairs.slice(0, MOST_PAIRS)) {
    const isLayered = await ctx.ask(async ({ layout }) => layout?.areLayered?.(a, b));
    if (!isLayered && overlaps(await asDrawn(a), await asDrawn(b))) found.push([a, b]);
  }
  return found;
}

/** A control that is larger than its scroll area sticks out wherever it is scrolled, and less of it shows than the window has room for. */
async function isCutByPane(ctx: AppContext, node: UiNode): Promise<boolean> {
  const [seen, window] = [await ctx.ask(async ({ layout }) => layout?.visiblePart?.(node)), ancestorsOf(node).at(-1)?.bounds];
  const inside = node.bounds && window && intersection(node.bounds, window);
  return seen !== undefined && inside !== undefined && Math.max(inside.width - seen.width, inside.height - seen.height) > LEAST_OVERLAP;
}

async function cutByWindow(ctx: AppContext, nodes: UiNode[]): Promise<UiNode[]> {
  const own = await ctx.ask(async ({ layout }) => layout?.cutByWindow?.());
  if (own) return own;
  const isCut = (node: UiNode): boolean => {
    const window = ancestorsOf(node).at(-1);
    const inside = node.bounds && window?.bounds && intersection(node.bounds, window.bounds);
    const isInPopup = ancestorsOf(node).some(({ role }) => ["menu", "menuitem", "combobox", "tablist"].includes(role));
    return Boolean(
      inside &&
        node.bounds &&
        !isInPopup &&
        (node.bounds.width - inside.width > LEAST_OVERLAP || node.bounds.height - inside.height > LEAST_OVERLAP),
    );
  };
  // A list may be as long as all its items, and scroll in a pane round it.
  const fits = (node: UiNode): boolean =>
    node.total === undefined && node.role !== "listbox" && !has(node, "multiline") && !has(node, "pixels");
  const cut: UiNode[] = [];
  for (const node of nodes.filter((each) => isControl(each) && fits(each) && !has(each, "offscreen") && !isData(each) && isCut(each))) {
    // One that cannot be reached at all is as cut as it was.
    const reach = await ctx
      .ask((driver) => driver.reach(node))
      .catch((error: unknown) => (hasCode(error, "hidden") ? { node } : Promise.reject(error)));
    if (reach && isCut(reach.node) && !(await isCutByPane(ctx, reach.node))) cut.push(node);
  }
  return cut;
}

export const LAYOUT_RULES = {
  "clipped-text": "Text does not fit, and is cut off.",
  overlap: "Two controls or texts lie over each other.",
  "outside-window": "The window's edge cuts a control, and no scrolling reveals it.",
  untranslated: "A raw key or a placeholder is shown as text.",
};

/** For each rule, its cases. A case is one node, or two that overlap. */
export async function layoutFaults(ctx: AppContext, tree: Tree): Promise<Record<keyof typeof LAYOUT_RULES, UiNode[][]>> {
  const nodes = flatten(tree.nodes).filter((node) => !has(node, "transparent"));
  const each = (found: UiNode[]): UiNode[][] => found.map((node) => [node]);
  return {
    "clipped-text": each((await ctx.ask(async ({ layout }) => layout?.clippedText?.()))?.filter((node) => !isData(node)) ?? []),
    overlap: await overlapsIn(ctx, nodes),
    "outside-window": each(await cutByWindow(ctx, nodes)),
    untranslated: each(untranslatedIn(nodes)),
  };
}
