// The order in which CSS paints. A hit test cannot tell it for what is off screen, inert, or lets the pointer through.
import { closest, elementsIn, isWithin, parentOf } from "./dom.ts";
import { displayOf, styleOf } from "./geometry.ts";
import { memo } from "./memo.ts";

const VEILS = ["filter", "clip-path", "mask-image"];
const EFFECTS = ["transform", "translate", "rotate", "scale", "perspective", "backdrop-filter"];
const TOP_LAYER = [":modal", ":popover-open", ":fullscreen"].filter((state) => CSS.supports(`selector(${state})`)).join();

const isInTopLayer = (element: Element): boolean => TOP_LAYER !== "" && element.matches(TOP_LAYER);
const isPositioned = (element: Element): boolean => styleOf(element).position !== "static";

/** Undefined where the element has no `z-index`, or one that does not apply. */
function zIndexOf(element: Element): number | undefined {
  if (isInTopLayer(element)) return Number.POSITIVE_INFINITY;
  const [{ zIndex }, parent] = [styleOf(element), parentOf(element)];
  return zIndex !== "auto" && (isPositioned(element) || (parent && /flex|grid/.test(displayOf(parent)))) ? Number(zIndex) : undefined;
}

const usesAny = (style: CSSStyleDeclaration, effects: string[]): boolean =>
  effects.some((name) => !/^(none)?$/.test(style.getPropertyValue(name)));

/** What is behind it may show, whatever its background. */
export function isSeeThrough(element: Element): boolean {
  const style = styleOf(element);
  return style.opacity !== "1" || style.mixBlendMode !== "normal" || usesAny(style, VEILS);
}

function isStackingContext(element: Element): boolean {
  const style = styleOf(element);
  return (
    zIndexOf(element) !== undefined ||
    /fixed|sticky/.test(style.position) ||
    isSeeThrough(element) ||
    style.isolation === "isolate" ||
    /paint|layout|strict|content/.test(style.contain) ||
    /transform|opacity|filter/.test(style.willChange) ||
    usesAny(style, EFFECTS)
  );
}

export const hasOwnLayer = (element: Element): boolean => isPositioned(element) || isStackingContext(element);

/** The stacking contexts around an element from the outermost on, and the positioned box with which it is painted in the last. */
const layersOf = memo((element: Element): { contexts: Element[]; box?: Element } => {
  const parent = parentOf(element);
  const around = parent && !isInTopLayer(element) ? layersOf(parent) : { contexts: [] };
  if (isStackingContext(element)) return { contexts: [...around.contexts, element] };
  return isPositioned(element) ? { contexts: around.contexts, box: element } : around;
});

/** In the document as it is rendered. */
function follows(later: Element, earlier: Element): boolean {
  if (later.getRootNode() === earlier.getRootNode()) return (earlier.compareDocumentPosition(later) & Node.DOCUMENT_POSITION_FOLLOWING) > 0;
  const around = closest(later, (each) => isWithin(earlier, each));
  const placeOf = (inner: Element): number => (around ? elementsIn(around).findIndex((child) => isWithin(inner, child)) : 0);
  return placeOf(later) > placeOf(earlier);
}

/** False also where that cannot be told. */
export function isPaintedOver(upper: Element, lower: Element): boolean {
  const [high, low] = [layersOf(upper), layersOf(lower)];
  const shared = high.contexts.filter((context, depth) => context === low.contexts[depth]).length;
  const [over, under] = [high.contexts[shared] ?? high.box, low.contexts[shared] ?? low.box];
  if (!over || over === under) return false;
  const [overZ, underZ] = [zIndexOf(over) ?? 0, under && (zIndexOf(under) ?? 0)];
  if (!under || underZ === undefined) return overZ >= 0;
  if (overZ !== underZ) return overZ > underZ;
  // The top layer is in the order of opening, which nothing tells.
  return Number.isFinite(overZ) && follows(over, under);
}
