// Visible means that a person could see it, at most by scrolling.
import type { Rect } from "../../src/core/model/node.ts";
import { closest, listensToWheel, parentOf } from "./dom.ts";
import {
  boxOf,
  clips,
  containerOf,
  displayOf,
  drawnElementOf,
  intersection,
  isEmpty,
  isStandIn,
  isUnseen,
  rectOf,
  styleOf,
} from "./geometry.ts";
import { fadingInRules, showingRules } from "./hover-styles.ts";
import { memo } from "./memo.ts";

/** An input that is laid over its drawn stand-in, or that collects keys for an editor or a terminal. */
const isOverlaidField = (element: Element): boolean =>
  element.matches("input,select,textarea") && parentOf(element)?.checkVisibility({ opacityProperty: true }) === true;

/** `transparent` is invisible now, but drawn once the pointer is over it or it is scrolled to. */
export const opacityOf = memo((element: Element): "opaque" | "transparent" | "gone" => {
  if (element.checkVisibility({ opacityProperty: true }) || isOverlaidField(element)) return "opaque";
  const faded = closest(element, (each) => styleOf(each).opacity === "0");
  if (!faded) return "opaque";
  const rules = fadingInRules(document);
  const control = "a[href],button,[role=button]";
  // Where the styles cannot be read, any control may be one that is revealed.
  const onHover = rules
    ? rules.some(({ selector }) => faded.matches(selector))
    : faded.matches(control) || faded.querySelector(control) !== null;
  const onScroll =
    rectOf(faded).top >= innerHeight && /all|opacity/.test(styleOf(faded).transitionProperty) && styleOf(faded).transitionDuration !== "0s";
  return onHover || onScroll ? "transparent" : "gone";
});

/** Whether a person can scroll a box along an axis. One that hides its overflow may be scrolled by the page's own code, on the wheel. */
function scrolls(box: Element, axis: "overflowX" | "overflowY"): boolean {
  const overflow = styleOf(box)[axis];
  const parent = parentOf(box);
  return (
    overflow === "auto" ||
    overflow === "scroll" ||
    (overflow === "hidden" && (listensToWheel(box) || (parent !== undefined && listensToWheel(parent))))
  );
}

const isApart = (start: number, size: number, from: number, length: number): boolean => start + size <= from || start >= from + length;

/** The part of the page that scrolling can show, in the coordinates of the viewport. */
const pageArea = memo((page: Document): Rect => {
  const { scrollWidth = 0, scrollHeight = 0 } = page.scrollingElement ?? {};
  const root = styleOf(page.documentElement);
  const overflow = root.overflowX === "visible" && page.body ? styleOf(page.body).overflowX : root.overflowX;
  const width = overflow === "hidden" || overflow === "clip" ? innerWidth : Math.max(innerWidth, scrollWidth);
  const x = width === innerWidth ? 0 : -scrollX - (root.direction === "rtl" ? width - innerWidth : 0);
  return { x, y: -scrollY, width, height: Math.max(innerHeight, scrollHeight) };
});

/** The nearest ancestor that clips an element, or else whether it is fixed to the viewport. */
export const clipperOf = memo((element: Element): Element | "viewport" | "page" => {
  const container = containerOf(element);
  if (!container)
    return styleOf(element).position === "fixed" && !closest(parentOf(element), (each) => styleOf(each).transform !== "none")
      ? "viewport"
      : "page";
  return clips(container) ? container : clipperOf(container);
});

/** No scrolling shows what lies above a box's first line. A box that fills from the bottom up, or is flipped, scrolls the other way. */
function isAboveStart(rect: Rect, box: Element): boolean {
  const { overflowY, flexDirection, flexWrap, transform } = styleOf(box);
  if (transform !== "none" || !(box instanceof HTMLElement) || Math.abs(rectOf(box).height - box.offsetHeight) > 1) return false;
  const isUpward = flexDirection === "column-reverse" || flexWrap === "wrap-reverse" || box.scrollTop < 0;
  return /auto|scroll/.test(overflowY) && !isUpward && !listensToWheel(box) && rect.y + rect.height <= rectOf(box).y - box.scrollTop;
}

const insideBorderOf = memo((box: Element): Rect => {
  const [{ x, y, width, height }, style] = [rectOf(box), styleOf(box)];
  const [left = 0, top = 0, right = 0, bottom = 0] = [
    style.borderLeftWidth,
    style.borderTopWidth,
    style.borderRightWidth,
    style.borderBottomWidth,
  ].map((each) => Number.parseFloat(each) || 0);
  return { x: x + left, y: y + top, width: Math.max(0, width - left - right), height: Math.max(0, height - top - bottom) };
});

function isOutside(element: Element, rect: Rect): boolean {
  const clipper = clipperOf(element);
  if (typeof clipper === "string")
    return isEmpty(intersection(rect, clipper === "page" ? pageArea(document) : { x: 0, y: 0, width: innerWidth, height: innerHeight }));
  const box = insideBorderOf(clipper);
  const [acrossApart, downApart] = [isApart(rect.x, rect.width, box.x, box.width), isApart(rect.y, rect.height, box.y, box.height)];
  const cuts = (axis: "overflowX" | "overflowY"): boolean => styleOf(clipper)[axis] !== "visible" && !scrolls(clipper, axis);
  if ((acrossApart && cuts("overflowX")) || (downApart && (cuts("overflowY") || isAboveStart(rect, clipper)))) return true;
  return !isEmpty(box) && isOutside(clipper, acrossApart || downApart ? box : intersection(rect, box));
}

/** A box that clips has no width or no height, as a side bar that is folded away. Scrolling it shows nothing. */
function isInShutBox(element: Element): boolean {
  const clipper = clipperOf(element);
  if (typeof clipper === "string" || !isEmpty(rectOf(clipper)) || displayOf(clipper) === "contents") return false;
  const [{ width, height }, { overflowX, overflowY }] = [rectOf(clipper), styleOf(clipper)];
  return (width === 0 && overflowX !== "visible") || (height === 0 && overflowY !== "visible");
}

/** Cut down to a pixel or to nothing, as text for screen readers is, or scaled to nothing, as a closed menu may be. */
export const isCutAway = memo((element: Element): boolean => {
  const { width, height } = rectOf(element);
  const parent = parentOf(element);
  const isSpeck = width <= 1 && height <= 1 && width * height > 0 && clips(element);
  const isShrunk = (width === 0 || height === 0) && element instanceof HTMLElement && element.offsetWidth * element.offsetHeight > 0;
  const { position, clipPath } = styleOf(element);
  const isMasked =
    /^(inset\((50|100)%\)|circle\(0(px|%)?[ )])/.test(clipPath) ||
    (position === "absolute" && /^rect\((\dpx),? \1,? \1,? \1\)/.test(styleOf(element).clip));
  return isSpeck || isShrunk || isMasked || (parent !== undefined && isCutAway(parent));
});

/** It is rendered, but clipped away or parked where no scrolling shows it. What is inside may still escape that. */
export const isOutOfSight = memo((element: Element): boolean => {
  const rect = rectOf(element);
  // A field that is out of sight itself takes the keys for something that is drawn.
  if (
    element.matches("textarea,input,select") &&
    (rect.width <= 2 || element === document.activeElement || boxOf(element) || isCutAway(element))
  ) {
    const parent = parentOf(element);
    return parent !== undefined && !isCutAway(parent) && isOutOfSight(parent);
  }
  return displayOf(element) !== "contents" && (isCutAway(element) || isInShutBox(element) || (!isEmpty(rect) && isOutside(element, rect)));
});

/** Whether something positioned inside a hidden element could still be seen. */
export function mayHoldEscapee(element: Element): boolean {
  return element.firstElementChild !== null && element.checkVisibility({ opacityProperty: true });
}

export const isHidden = memo((element: Element): boolean => {
  const drawn = drawnElementOf(element);
  return isUnseen(drawn) || isStandIn(element) || opacityOf(drawn) === "gone" || isOutOfSight(drawn);
});

/** For a hidden element: the one over which the pointer would show it, by the page's styles. */
export const revealerOf = memo((element: Element): Element | undefined => {
  const parent = parentOf(element);
  if (!parent || isHidden(parent)) return parent && revealerOf(parent);
  const rule = showingRules(document).find(({ selector }) => element.matches(selector));
  const opener = rule && /:hover\S*\s*[+~]/.test(rule.written) ? element.previousElementSibling : undefined;
  return rule && closest(opener ?? parent, (each) => !isHidden(each) && !isEmpty(rectOf(each)));
});
