// Faults of a page's layout that the nodes' bounds do not show.

import type { Rect } from "../../src/core/model/node.ts";
import { NodeCollector } from "./collector.ts";
import { describe } from "./describe.ts";
import { childrenOf, closest, everywhere, isWithin, parentOf } from "./dom.ts";
import { displayOf, intersection, rectOf, styleOf, viewportOf } from "./geometry.ts";
import { elementAt, nodeAt } from "./keys.ts";
import { CELLS } from "./names.ts";
import type { FoundNodes } from "./protocol.ts";
import { controlAround, hasControlRole, roleOf, runsOn, takesInput } from "./roles.ts";
import { shownText } from "./text.ts";
import { isHidden } from "./visibility.ts";

const MOST_ELEMENTS = 5000;
/** In pixels. A glyph may overhang its box by this much. */
const SLACK = 3;

function collected(elements: Element[]): FoundNodes {
  const collector = new NodeCollector();
  for (const element of new Set(elements)) collector.add(describe(element), parentOf(element));
  return collector;
}

const hides = (overflow: string): boolean => overflow === "hidden" || overflow === "clip";

function cutsItsText(element: Element): boolean {
  const { overflowX, overflowY, textOverflow, webkitLineClamp, maskImage } = styleOf(element);
  const isWide = hides(overflowX) && element.scrollWidth > element.clientWidth + SLACK;
  const isTall = hides(overflowY) && element.scrollHeight > element.clientHeight + 2 * SLACK;
  if (!(isWide || isTall) || element.clientWidth <= 2 || element.clientHeight <= 2 || !shownText(element) || isHidden(element))
    return false;
  const isByDesign =
    (textOverflow === "ellipsis" && roleOf(element) !== "button") || /^\d/.test(webkitLineClamp) || (maskImage ?? "none") !== "none";
  if (
    isByDesign ||
    closest(element, (each) => CELLS.has(roleOf(each))) ||
    !childrenOf(element).every((child) => child instanceof Text || runsOn(child))
  )
    return false;
  // What overflows may be a decoration, or text that was moved out of sight for an icon.
  const range = document.createRange();
  range.selectNodeContents(element);
  const [text, box] = [range.getBoundingClientRect(), rectOf(element)];
  return (
    text.left < box.right &&
    text.right > box.left &&
    (text.right > box.right + SLACK || text.left < box.left - SLACK || text.bottom > box.bottom + 2 * SLACK)
  );
}

export function clippedText(): FoundNodes {
  const all = everywhere("body *:not(input,textarea,select,svg *)").slice(0, MOST_ELEMENTS);
  return collected(
    all.filter((element) => displayOf(element) !== "inline" && cutsItsText(element)).map((element) => controlAround(element) ?? element),
  );
}

function isCutForGood(element: Element): boolean {
  const { left, right, top, bottom } = rectOf(element);
  const scrolls = (axis: "overflowX" | "overflowY"): boolean =>
    closest(
      parentOf(element),
      (each) => each !== document.body && each !== document.documentElement && styleOf(each)[axis] !== "visible",
    ) !== undefined;
  const isFixed = closest(element, (each) => styleOf(each).position === "fixed") !== undefined;
  const pageHides = (axis: "overflowX" | "overflowY"): boolean =>
    [document.documentElement, document.body].some((each) => hides(styleOf(each)[axis]));
  const isLocked = everywhere("dialog[open],[aria-modal=true]").some((dialog) => !isHidden(dialog));
  const across =
    (left + (isFixed ? 0 : scrollX) < -SLACK && document.dir !== "rtl") ||
    (right > innerWidth + SLACK && (isFixed || pageHides("overflowX")));
  const down =
    top + (isFixed ? 0 : scrollY) < -SLACK ||
    (bottom > innerHeight + SLACK && top < innerHeight && (isFixed || (pageHides("overflowY") && !isLocked)));
  return (across && !scrolls("overflowX")) || (down && !scrolls("overflowY"));
}

export function visiblePart(key: string): Rect | undefined {
  const element = elementAt(key);
  return element && intersection(rectOf(element), viewportOf(element));
}

export function cutByWindow(): FoundNodes {
  const controls = everywhere("a[href],button,input,select,textarea,summary,[role]").slice(0, MOST_ELEMENTS);
  const isAtEdge = ({ left, right, top, bottom }: DOMRect): boolean =>
    left < 0 || top < 0 || right > innerWidth || (bottom > innerHeight && top < innerHeight);
  return collected(
    controls.filter((element) => isAtEdge(rectOf(element)) && hasControlRole(element) && !isHidden(element) && isCutForGood(element)),
  );
}

export function areLayered(first: string, second: string): boolean {
  const [a, b] = [elementAt(first), elementAt(second)];
  if (!a || !b) return true;
  const isPanel = (each: Element, own: Element): boolean => {
    const { backgroundColor, boxShadow } = styleOf(each);
    return (backgroundColor !== "rgba(0, 0, 0, 0)" || boxShadow !== "none") && !(each === own && takesInput(own));
  };
  const isLayer = (each: Element, own: Element): boolean => {
    const { position, opacity } = styleOf(each);
    const hasPanel = (): boolean => closest(own, (inner) => isWithin(inner, each) && isPanel(inner, own)) !== undefined;
    return position === "fixed" || position === "sticky" || (position === "absolute" && (opacity === "0" || hasPanel()));
  };
  const floats = (own: Element, other: Element): boolean =>
    closest(own, (each) => !isWithin(other, each) && isLayer(each, own)) !== undefined;
  // The box round text that wraps covers what stands beside its first and last line.
  const wraps = (element: Element, key: string): boolean => nodeAt(key) instanceof Text || element.getClientRects().length > 1;
  return floats(a, b) || floats(b, a) || wraps(a, first) || wraps(b, second);
}
