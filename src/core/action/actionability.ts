import type { AppContext } from "../call/app-context.ts";
import { hasCode, PalpaError } from "../errors.ts";
import type { NextLook } from "../model/driver.ts";
import { ancestorsOf, has, isCheckable, isDialog, isGridLine, type Point, type UiNode } from "../model/node.ts";
import { identityOf } from "../refs/identity.ts";
import { isSameAsShown, reusedError } from "../selector/follow-ref.ts";
import { announcesField, labelledBy, mayBeLabel } from "../selector/labelled.ts";
import { type Selector, soleRef } from "../selector/parse.ts";
import { withRoles } from "../selector/query.ts";
import { hiddenError, missError, resolveNow } from "../selector/resolve.ts";
import { codeBoxesIn } from "./code-boxes.ts";
import { closingButtonOf } from "./dialog-buttons.ts";
import { aimedAtMatch } from "./matched-span.ts";
import type { ActionTarget, Requirements } from "./request.ts";
import { reveal } from "./reveal.ts";

/** How long a cover is waited out on a quiet app: one that is fading goes by then, and the rest stay. */
const COVER_WAIT_MS = 700;
/** A toast often stays for longer than a selector waits. */
const TOAST_WAIT_MS = 15_000;
const TOAST = /toast|snack-?bar|notification|notify|growl/i;

class UnderToast extends PalpaError {}

export interface TargetOptions {
  offset?: Point;
  timeoutMs: number;
  waitsOutObstacles?: boolean;
  /** The pointer may be moved to show the target. */
  reveals?: boolean;
  scope?: UiNode[];
  next?: NextLook;
}

export function takesText(node: UiNode): boolean {
  return has(node, "editable") || node.textGrid === true;
}

export async function editableCellsOf(ctx: AppContext, row: UiNode): Promise<UiNode[]> {
  return (await withRoles(ctx, ["cell"], { scope: [row], limit: 50 })).filter(takesText);
}

/** A container stands for its one editable child, or holds the boxes of a code. */
async function editableOf(ctx: AppContext, node: UiNode): Promise<UiNode> {
  if (takesText(node) || (node.role === "slider" && !has(node, "readonly"))) return node;
  if (has(node, "readonly"))
    throw new PalpaError("not_editable", `${ctx.show.brief(node)} is read-only. Change it through the control that sets it.`);
  const inside = (
    await withRoles(ctx, ["textbox", "searchbox", "spinbutton", "combobox", "terminal"], { scope: [node], limit: 50 })
  ).filter(takesText);
  if (inside.length === 0 && (node.role === "row" || node.role === "treeitem")) inside.push(...(await editableCellsOf(ctx, node)));
  const [only] = inside;
  if (only && inside.length === 1) return only;
  if (only && (await codeBoxesIn(ctx, node)).length > 0) return node;
  if (!only && node.role === "spinbutton" && node.value !== undefined) return node;
  const fields = inside
    .slice(0, 5)
    .map((field) => ctx.show.brief(field))
    .join(", ");
  if (only) throw new PalpaError("ambiguous", `${ctx.show.brief(node)} holds ${inside.length} fields. Use one of them: ${fields}.`);
  if (node.role === "textbox" && has(node, "pixels"))
    throw new PalpaError("unsupported", `${ctx.show.brief(node)} draws its own text, which cannot be read back. Use press and type.`);
  const orEditor = has(node, "clickable") ? " If a click opens its editor, click it, and then type with no target." : "";
  const next = node.role === "combobox" || node.role === "listbox" ? "Use select." : `Target a text field.${orEditor}`;
  throw new PalpaError("not_editable", `${ctx.show.brief(node)} takes no text. ${next}`);
}

async function receiverFor(ctx: AppContext, found: UiNode, { editable, takesKeys }: Requirements): Promise<UiNode> {
  const leadsToField = mayBeLabel(found) || found.role === "link" || (isCheckable(found) && announcesField(found));
  if (editable) return editableOf(ctx, await labelledBy(ctx, found, leadsToField));
  const field = takesKeys && mayBeLabel(found) && !isGridLine(found) ? await labelledBy(ctx, found) : found;
  return takesText(field) ? field : found;
}

async function coveredError(ctx: AppContext, node: UiNode, hit: UiNode): Promise<PalpaError> {
  const around = new Set(ancestorsOf(node).map(({ key }) => key));
  const layers = [hit, ...ancestorsOf(hit)].filter(({ key }) => !around.has(key));
  const cover = layers.find(isDialog) ?? layers.at(-1) ?? hit;
  const button = await closingButtonOf(ctx, cover);
  const banner = /cookie|consent|gdpr/i.test(`${cover.name} ${cover.id} ${cover.class} ${cover.cells} ${hit.name}`)
    ? ", or use browser dismiss_banners"
    : "";
  const next = button
    ? `Close that first: click ${ctx.show.element(button).ref} (${ctx.show.text(button.name)})${banner}.`
    : `Close that or wait for it to go${banner}.`;
  const isNotice = ({ role, id, class: kind }: UiNode): boolean => role === "alert" || role === "status" || TOAST.test(`${id} ${kind}`);
  const [kind, clue] = cover.id ? ["id", cover.id] : ["class", cover.class];
  const called = !cover.name && clue ? ` ${kind}=${ctx.show.text(clue)}` : "";
  const message = `${ctx.show.brief(node)} is under ${ctx.show.brief(cover, 60)}${called}. ${next}`;
  return !banner && !isDialog(cover) && layers.some(isNotice) ? new UnderToast("covered", message) : new PalpaError("covered", message);
}

function checkStates(ctx: AppContext, node: UiNode, requires: Requirements): void {
  if (has(node, "hidden") && !requires.mayBeHidden) throw hiddenError(ctx, node);
  if (requires.enabled && has(node, "disabled"))
    throw new PalpaError("disabled", `${ctx.show.placed(node)} is disabled. Do what enables it first.`);
}

/** Checks a node, and brings it into reach where the action needs that. */
export async function checkActionable(
  ctx: AppContext,
  found: UiNode,
  requires: Requirements,
  offset?: Point,
  next?: NextLook,
): Promise<ActionTarget> {
  checkStates(ctx, found, requires);
  const node = await receiverFor(ctx, found, requires);
  checkStates(ctx, node, requires);
  const reachable = typeof requires.reachable === "function" ? requires.reachable(node) : requires.reachable;
  if (!reachable) return { node };
  const reach = await ctx.ask((driver) => driver.reach(node, offset, next));
  if (!reach) throw new PalpaError("stale", `${ctx.show.withoutRefs.placed(node)} went just now. Take a snapshot to see what is there.`);
  // Scrolling to it is just what makes a virtual list reuse its elements.
  const shown = identityOf(node);
  if (!(await isSameAsShown(ctx, shown, reach.node))) throw reusedError(ctx, "The target", shown, reach.node);
  checkStates(ctx, reach.node, requires);
  if ("blockedBy" in reach) throw ctx.dialogOpen(reach.blockedBy, reach.node);
  if ("coveredBy" in reach) throw await coveredError(ctx, reach.node, reach.coveredBy);
  return { node: reach.node, spot: { node: reach.node, point: reach.point } };
}

/** Resolves a selector to a node that can take the action. A selector waits for that, and a ref answers at once. */
export async function resolveTarget(
  ctx: AppContext,
  selector: Selector,
  requires: Requirements,
  options: TargetOptions,
): Promise<ActionTarget> {
  const startedAt = Date.now();
  const canTake = [...requires.prefer, (node: UiNode) => !has(node, "disabled")];
  let obstacle: PalpaError | undefined;
  const mayReveal = options.reveals && requires.reachable && ctx.app.driver.knowsRevealers;
  const hovered = new Set<string>();
  const resolve = async (): Promise<UiNode | undefined> => {
    const node = await resolveNow(ctx, selector, { canTake, scope: options.scope });
    // A cell is also named by a control in it that is parked out of sight.
    const isMissing = !node || has(node, "hidden") || node.role === "cell";
    return mayReveal && isMissing && (await reveal(ctx, selector, hovered)) ? resolve() : node;
  };
  const attempt = async (): Promise<ActionTarget | undefined> => {
    obstacle = undefined;
    try {
      const node = (await resolve()) ?? (requires.mayBeHidden ? await resolveNow(ctx, selector, { canTake, hidden: true }) : undefined);
      const target = node && (await checkActionable(ctx, node, requires, options.offset, options.next));
      if (target && hovered.size > 0) target.node.revealer = [...hovered].at(-1);
      return target?.spot && !options.offset ? { ...target, spot: await aimedAtMatch(ctx, selector, target.spot) } : target;
    } catch (error) {
      const refIsStale = hasCode(error, "stale") && selector.parts[0]?.ref !== undefined;
      if (refIsStale || !hasCode(error, "hidden", "disabled", "stale", "covered", "dialog_open", "ambiguous", "not_editable")) throw error;
      obstacle = error;
      if (options.waitsOutObstacles || error instanceof UnderToast || hasCode(error, "hidden", "disabled", "stale") || soleRef(selector))
        return undefined;
      const graceMs = error.code === "covered" ? COVER_WAIT_MS : 50;
      if (Date.now() - startedAt > graceMs && (await ctx.settle())) {
        if (quietOnce) throw error;
        quietOnce = true;
      }
      return undefined;
    }
  };
  // An obstacle counts as lasting only where it is still there after the app has come to rest.
  let quietOnce = false;
  const located = await ctx.until(soleRef(selector) ? 0 : options.timeoutMs, attempt);
  if (located) return located;
  const waitsOutToast = obstacle instanceof UnderToast && !options.waitsOutObstacles && !soleRef(selector);
  const freed = waitsOutToast ? await ctx.until(Math.max(0, TOAST_WAIT_MS - options.timeoutMs), attempt) : undefined;
  if (freed) return freed;
  if (obstacle) throw obstacle;
  const miss = await missError(ctx, selector);
  // It may have come while the nearest were looked for.
  const late = miss.details.alike ? await attempt() : undefined;
  return late ?? Promise.reject(miss);
}
