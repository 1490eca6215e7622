import { centreOf, type Point, type Rect } from "../../src/core/model/node.ts";
import { movements } from "./activity.ts";
import { nextFrame, sleep } from "./clock.ts";
import { NodeCollector } from "./collector.ts";
import { runAround } from "./describe.ts";
import { childrenOf, closest, elementsIn, elementUnder, everywhere, isWithin, parentOf, shadowOf } from "./dom.ts";
import {
  drawnElementOf,
  drawsContent,
  intersection,
  isEmpty,
  openSelectOf,
  rectAround,
  rectOf,
  styleOf,
  surfaceOf,
  takesPointer,
  viewportOf,
} from "./geometry.ts";
import { clearMemos } from "./memo.ts";
import { CELLS, FIELDS, nameOf } from "./names.ts";
import type { FoundNodes } from "./protocol.ts";
import { controlAround, hasControlRole, isClickable, isTextual, roleOf, takesInput } from "./roles.ts";
import { imageOf, strokePoints } from "./shapes.ts";
import { isModal } from "./states.ts";
import { shownText } from "./text.ts";
import { isHidden } from "./visibility.ts";

export interface Reached {
  found: FoundNodes;
  point?: Point;
  coveredBy?: FoundNodes;
  blockedBy?: FoundNodes;
}

/** A label that lets the pointer through belongs to the shape that it is written on. SVG paints in document order. */
function isPaintedUnder(shape: Element, label: Element): boolean {
  const picture = label.closest("svg");
  return picture?.contains(shape) === true && (label.compareDocumentPosition(shape) & Node.DOCUMENT_POSITION_PRECEDING) !== 0;
}

/** Whether a click on `hit` counts as one on `element`. */
export function belongsTo(hit: Element | undefined, element: Element): boolean {
  if (!hit) return false;
  if (isWithin(hit, element) || closest(hit, (each) => each instanceof HTMLLabelElement && each.control === element)) return true;
  const standIn = surfaceOf(element) ?? openSelectOf(element);
  if (standIn) return isWithin(hit, standIn);
  if (!takesPointer(element) && !takesInput(element)) return isWithin(element, hit) || isPaintedUnder(hit, element);
  // A control may leave its clicks to the custom element that draws it.
  if (!takesPointer(element) && shadowOf(hit) === element.getRootNode() && styleOf(hit).cursor === "pointer") return true;
  // A field is often drawn over by its own placeholder or by a picture of itself.
  const wrapper = FIELDS.has(roleOf(element)) ? closest(hit, (each) => isWithin(element, each)) : undefined;
  const control = controlAround(hit);
  return wrapper !== undefined && rectOf(wrapper).height <= 64 && (!control || isWithin(element, control));
}

function rectsOf(subject: Element | Text, element: Element): Rect[] {
  const run = subject instanceof Text ? runAround(subject)?.run : undefined;
  const [first, last] = [run?.[0], run?.at(-1)];
  if (first && last) return [rectAround(first, last)];
  const lines = [...drawnElementOf(element).getClientRects()].filter((rect) => !isEmpty(rect));
  if (lines.length > 0) return lines.slice(0, 3);
  const inner = drawnRectsIn(element).slice(0, 6);
  // What a style draws for it has no box to ask for, and may have floated anywhere in the parent.
  const parent = inner.length === 0 && drawsContent(element) ? closest(element, (each) => !isEmpty(rectOf(each))) : undefined;
  return parent ? [rectOf(parent)] : inner;
}

/** An element of no size is hit where its content overflows it. */
function drawnRectsIn(node: Element | Text): Rect[] {
  const rect = node instanceof Text ? rectAround(node, node) : rectOf(node);
  return !isEmpty(rect) ? [rect] : node instanceof Text ? [] : childrenOf(node).slice(0, 10).flatMap(drawnRectsIn);
}

/** A fine grid, for a shape that fills little of its box. */
function gridIn({ x, y, width, height }: Rect): Point[] {
  return Array.from({ length: 144 }, (_, at) => ({
    x: x + (width * ((at % 12) + 0.5)) / 12,
    y: y + (height * (Math.floor(at / 12) + 0.5)) / 12,
  }));
}

/** The middle first, then spots along the middle line, the top and the bottom. */
function spotsIn(rect: Rect): Point[] {
  const rows = [rect.height / 2, Math.min(8, rect.height / 4), rect.height - Math.min(8, rect.height / 4)];
  const columns = [Math.min(12, rect.width / 4), rect.width / 4, rect.width * 0.75, rect.width - Math.min(4, rect.width / 4)];
  return [centreOf(rect), ...rows.flatMap((y) => [rect.width / 2, ...columns].map((x) => ({ x: rect.x + x, y: rect.y + y })))];
}

/** In some trees only an item's title takes clicks, and not the rest of its row. So it is with the text in a padded header. */
function titleOf(item: Element): Element | undefined {
  const role = roleOf(item);
  if (role === "treeitem")
    return elementsIn(item).find(
      (part) => roleOf(part) === "generic" && isClickable(part) && isTextual(part) && shownText(part) === nameOf(item),
    );
  if (!CELLS.has(role) && role !== "heading" && role !== "tab") return undefined;
  const innermost = (holder: Element): Element => {
    const [part, other] = elementsIn(holder).filter((each) => !isHidden(each) && /[\p{L}\p{N}]/u.test(shownText(each)));
    // A click on a cell does not mean the link or the button in it. In a header, that is what sorts.
    return part && !other && shownText(item).startsWith(shownText(part)) && (role === "columnheader" || !hasControlRole(part))
      ? innermost(part)
      : holder;
  };
  return [innermost(item)].find((title) => title !== item);
}

/** A card that is a button may leave its work to an icon in it. */
const isFaceOf = (card: Element, inner: Element): boolean => roleOf(card) === "button" && roleOf(inner) === "button" && !nameOf(inner);

function tryToHit(subject: Element | Text, element: Element, offset: Point | undefined): { point?: Point; hit?: Element } {
  const drawn = drawnElementOf(element);
  const view = viewportOf(drawn);
  const { x, y } = rectOf(drawn);
  const asked = offset && { x: x + offset.x, y: y + offset.y, width: 0.01, height: 0.01 };
  const parts = (asked ? [asked] : rectsOf(subject, element)).map((rect) => intersection(rect, view)).filter((rect) => !isEmpty(rect));
  const title = asked ? undefined : titleOf(element);
  const onTitle = title && centreOf(intersection(rectOf(title), view));
  if (title && onTitle && isWithin(elementUnder(onTitle.x, onTitle.y), title)) return { point: onTitle };
  let [onInnerControl, cover]: [Point?, Element?] = [];
  const isShape = element instanceof SVGElement || element instanceof HTMLAreaElement;
  const spots = parts.flatMap(spotsIn);
  const [middle, ...others] = spots;
  const points = isShape && middle ? [middle, ...strokePoints(element), ...others, ...parts.flatMap(gridIn)] : spots;
  for (const point of asked ? parts : points) {
    const hit = elementUnder(point.x, point.y);
    const inner = controlAround(hit);
    if (!belongsTo(hit, element)) cover ??= hit;
    // The middle of a row may be its Delete button, which is not what a click on the row means.
    else if (!asked && inner && inner !== element && isWithin(inner, drawn) && !(point === middle && isFaceOf(element, inner)))
      onInnerControl ??= point;
    else return { point: { x: point.x, y: point.y } };
  }
  return { point: onInnerControl, hit: cover };
}

const SCROLL_END_MS = 1000;

async function bringIntoView(element: Element, block: ScrollLogicalPosition, offset: Point | undefined): Promise<void> {
  const drawn = (element instanceof HTMLAreaElement && imageOf(element)) || drawnElementOf(element);
  const [before, tookPointer] = [rectOf(drawn), takesPointer(drawn)];
  (closest(drawn, (each) => each.getClientRects().length > 0) ?? drawn).scrollIntoView({ block, inline: "nearest", behavior: "instant" });
  const [after, view] = [drawn.getBoundingClientRect(), innerHeight];
  if (offset && (after.y + offset.y < 0 || after.y + offset.y >= view))
    scrollBy({ top: after.y + offset.y - view / 2, behavior: "instant" });
  if (before.x !== after.x || before.y !== after.y || offset) await nextFrame();
  // A page or a list may turn the pointer off until it has stopped scrolling.
  for (const end = Date.now() + SCROLL_END_MS; tookPointer && !takesPointer(drawn) && Date.now() < end; ) await nextFrame();
  clearMemos();
}

function isWhollyInView(element: Element): boolean {
  const [rect, view] = [rectOf(element), viewportOf(element)];
  const seen = intersection(rect, view);
  return (
    seen.height >= Math.min(rect.height, view.height, 200) - 1 && seen.width >= Math.min(rect.width, view.width, 200) - 1 && !isEmpty(view)
  );
}

const ended = (moving: Animation[]): Promise<void> =>
  Promise.race([Promise.allSettled(moving.map(({ finished }) => finished)), sleep(1000)]).then(clearMemos);

/** Resolves once what is moving now has stopped, and the page has had a frame to learn of that. */
export async function animationsEnded(): Promise<void> {
  await ended(movements());
  await nextFrame();
}

export async function reach(subject: Element | Text, offset: Point | undefined): Promise<Reached | undefined> {
  const element = subject instanceof Text ? parentOf(subject) : subject;
  if (!element) return undefined;
  const moving = movements().filter(({ effect }) => effect instanceof KeyframeEffect && effect.target && isWithin(element, effect.target));
  if (moving.length > 0) await ended(moving);
  if (!isWhollyInView(drawnElementOf(element))) await bringIntoView(element, "center", offset);
  let { point, hit } = tryToHit(subject, element, offset);
  const modal = point ? undefined : everywhere("dialog[open],[aria-modal=true]").findLast((each) => isModal(each) && !isHidden(each));
  if (modal && !isWithin(element, modal)) return { found: NodeCollector.of(subject), blockedBy: NodeCollector.of(modal) };
  // A sticky header or footer covers only one end of the view.
  for (const block of ["center", "end", "start"] as const) {
    if (point || !subject.isConnected || (hit && !takesPointer(element) && isWithin(element, hit))) break;
    await bringIntoView(element, block, offset);
    ({ point, hit } = tryToHit(subject, element, offset));
  }
  if (!subject.isConnected) return undefined;
  const found = NodeCollector.of(subject);
  if (point) return { found, point };
  // With no part in view wherever it is scrolled, it is as good as hidden.
  if (!hit) found.nodes[found.hits[0] ?? -1]?.states.push("hidden");
  return { found, coveredBy: NodeCollector.of(hit ?? element) };
}
