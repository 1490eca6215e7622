// What lies wholly under an opaque box cannot be seen: under a splash screen, or a page or a slide that was laid over the last.
import type { Rect } from "../../src/core/model/node.ts";
import { closest, elementsIn, isWithin, parentOf, shadowOf } from "./dom.ts";
import { displayOf, intersection, isEmpty, rectAround, rectOf, styleOf, viewportOf } from "./geometry.ts";
import { hasOpaqueGround } from "./ground.ts";
import { memo } from "./memo.ts";
import { hasOwnLayer, isPaintedOver, isSeeThrough } from "./stacking.ts";
import { clipperOf } from "./visibility.ts";

const MOST_SLIDES = 50;

function isCover(element: Element): boolean {
  if (!hasOpaqueGround(element)) return false;
  if (!closest(element, (each) => /fixed|absolute/.test(styleOf(each).position))) return false;
  const { width, height } = intersection(rectOf(element), viewportOf(element));
  return width * height >= (innerWidth * innerHeight) / 2 && !closest(element, isSeeThrough);
}

function onMiddleOf(root: Document | ShadowRoot): Element[] {
  const own = root.elementsFromPoint(innerWidth / 2, innerHeight / 2).filter((element) => element.getRootNode() === root);
  return own.flatMap((element) => {
    const shadow = shadowOf(element);
    return shadow ? [element, ...onMiddleOf(shadow)] : [element];
  });
}

/** A box that takes half of the window lies on its middle. */
const coversIn = memo((page: Document): Element[] => onMiddleOf(page).filter(isCover));

/** The opaque ones among like children that all lie in one place, as slides that fade do, and the first picture of each. */
function slidesIn(holder: Element): Element[] {
  const first = holder.firstElementChild;
  const second = first?.nextElementSibling;
  if (!first?.classList[0] || first.classList[0] !== second?.classList[0] || holder.childElementCount > MOST_SLIDES) return [];
  const [one, other] = [rectOf(first), rectOf(second)];
  if (isEmpty(one) || Math.abs(one.x - other.x) + Math.abs(one.y - other.y) > 1) return [];
  const isOpaque = (part: Element): boolean =>
    part.checkVisibility({ visibilityProperty: true }) &&
    hasOpaqueGround(part) &&
    closest(part, (each) => each === holder || isSeeThrough(each)) === holder;
  return elementsIn(holder)
    .flatMap((slide) => [slide, slide.querySelector("img") ?? []].flat())
    .filter(isOpaque);
}

/** The covers of the page, and the slides of every stack that an element holds or is in. */
const coversWithin = memo((element: Element): Element[] => {
  const parent = parentOf(element);
  const around = parent ? coversWithin(parent) : coversIn(document);
  const slides = element instanceof HTMLTableRowElement || element instanceof HTMLTableCellElement ? [] : slidesIn(element);
  return slides.length > 0 ? [...around, ...slides] : around;
});

/** Everywhere that scrolling can bring a part of an element, as seen from a cover. */
function rangeOf(element: Element, rect: Rect, cover: Element): Rect {
  const clipper = clipperOf(element);
  if (clipper === clipperOf(cover)) return rect;
  if (typeof clipper !== "string") return rangeOf(clipper, rectOf(clipper), cover);
  const { clientWidth = innerWidth, clientHeight = innerHeight } = document.scrollingElement ?? {};
  return { x: 0, y: 0, width: clientWidth, height: clientHeight };
}

function liesUnder(element: Element, rect: Rect, cover: Element): boolean {
  if (isEmpty(rect) || isWithin(element, cover)) return false;
  const range = rangeOf(element, rect, cover);
  const under = intersection(range, rectOf(cover));
  return under.width >= range.width - 1 && under.height >= range.height - 1 && isPaintedOver(cover, element);
}

/** Whether something in it is beside or above the cover. Rows seldom hold such a thing, and are most of a large page. */
function holdsEscapee(element: Element, cover: Element): boolean {
  const escapes = (part: Element): boolean => hasOwnLayer(part) && !isEmpty(rectOf(part)) && !liesUnder(part, rectOf(part), cover);
  return (
    element.localName !== "tbody" &&
    elementsIn(element).some((part) => displayOf(part) !== "none" && (escapes(part) || holdsEscapee(part, cover)))
  );
}

export function isCovered(node: Element | Text): boolean {
  const parent = parentOf(node);
  return (parent ? coversWithin(parent) : coversIn(document)).some((cover) => {
    if (node instanceof Element) return liesUnder(node, rectOf(node), cover) && !isWithin(cover, node) && !holdsEscapee(node, cover);
    return parent !== undefined && !isWithin(parent, cover) && liesUnder(parent, rectAround(node, node), cover);
  });
}
