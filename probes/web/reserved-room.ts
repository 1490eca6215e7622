// Whatever its shape, a list that renders only what is in view keeps empty room for the rest, by a size in a style attribute.
import { closest, elementsIn, everywhere, isWithin, parentOf, shadowOf } from "./dom.ts";
import { codeEditors } from "./editors.ts";
import { isEmpty, isPage, rectOf, styleOf } from "./geometry.ts";
import { memo } from "./memo.ts";
import { isHidden } from "./visibility.ts";

const AXES = {
  down: { start: "top", size: "height", offset: "scrollTop", whole: "scrollHeight", view: "clientHeight", overflow: "overflowY" },
  across: { start: "left", size: "width", offset: "scrollLeft", whole: "scrollWidth", view: "clientWidth", overflow: "overflowX" },
} as const;
type Axis = (typeof AXES)[keyof typeof AXES];

const LARGE_SIZE = /(height|width|padding)[^;]*(\d{3}(\.\d+)?|e\+\d+)px/;
const LARGE_SHIFT = /translate[^;]*(\d{3}(\.\d+)?|e\+\d+)px/;
const CONTENT = "img,svg,canvas,video,iframe,input,textarea,select,button,slot";
const MOST_ITEMS = 2000;
/** How far the items may lie inside the element that has the size. */
const WRAPPERS = 3;
/** Room for a border, a scroll bar or the gap between two items. */
const SLACK = 40;

export interface ReservedRoom {
  /** The parent of the items. */
  holder: Element;
  scroller: Element;
}

interface Span {
  start: number;
  end: number;
}

const showsSomething = memo(
  (element: Element): boolean =>
    Boolean(element.textContent?.trim() || shadowOf(element) || element.matches(CONTENT) || element.querySelector(CONTENT)) &&
    styleOf(element).visibility !== "hidden",
);

/** Where all of an element's content lies in the viewport, also what is scrolled away. */
function contentSpan(element: Element, axis: Axis): Span {
  const rect = rectOf(element);
  const length = Math.max(rect[axis.size], element[axis.whole]);
  const isMirrored = axis === AXES.across && styleOf(element).direction === "rtl";
  const start = (isMirrored ? rect.right - length : rect[axis.start]) - element[axis.offset];
  return { start, end: start + length };
}

function scrollerOf(element: Element, axis: Axis): Element | undefined {
  const overflows = (box: Element): boolean => box[axis.whole] > box[axis.view];
  const page = document.scrollingElement ?? document.documentElement;
  const box = closest(element, (each) => each === page || (/auto|scroll/.test(styleOf(each)[axis.overflow]) && overflows(each)));
  return box && overflows(box) ? box : undefined;
}

function itemsIn(sized: Element): { holder: Element; items: Element[] } | undefined {
  let holder: Element | undefined = sized;
  for (let step = 0; holder && step < WRAPPERS && holder.childElementCount <= MOST_ITEMS; step++) {
    const items: Element[] = elementsIn(holder).filter(showsSomething);
    if (items.length > 1) return items.every(({ localName }) => localName === items[0]?.localName) ? { holder, items } : undefined;
    holder = items[0];
  }
  return undefined;
}

function roomIn(sized: Element, axis: Axis): ReservedRoom | undefined {
  const room = contentSpan(sized, axis);
  const scroller = scrollerOf(sized, axis);
  if (!scroller) return undefined;
  // Many a page leaves some of its length empty.
  const least = scroller[axis.view] * (isPage(scroller) ? 1 : 0.5);
  const found = room.end - room.start > least ? itemsIn(sized) : undefined;
  if (!found) return undefined;
  // A row has no box where its cells are placed one by one.
  const boxes = found.items.flatMap((item) => (isEmpty(rectOf(item)) ? elementsIn(item) : [item])).filter((box) => !isEmpty(rectOf(box)));
  if (boxes.length === 0) return undefined;
  const spans = boxes.map((box) => contentSpan(box, axis));
  const [first, last] = [Math.min(...spans.map(({ start }) => start)), Math.max(...spans.map(({ end }) => end))];
  const view = isPage(scroller) ? 0 : rectOf(scroller)[axis.start];
  // Such a list always fills the view, so empty room that shows is meant to be empty.
  const before = first <= view + SLACK ? first - room.start : 0;
  const after = last >= view + scroller[axis.view] - SLACK ? room.end - last : 0;
  // Items that a script has stacked end where their room does, unless it keeps some for more.
  const isStacked = boxes.every(
    (box, at) => styleOf(box).position === "absolute" && (at === 0 || Math.abs(rectOf(box)[axis.start] - (spans[at - 1]?.end ?? 0)) <= 2),
  );
  return before + after > (isStacked ? SLACK : least) ? { holder: found.holder, scroller } : undefined;
}

/** The elements that have a large size, and the parents of the empty ones that only take up room. */
const sizedIn = memo((_: Document): Element[] => {
  const sized = everywhere('[style*="px"]').flatMap((element) => {
    const style = element.getAttribute("style") ?? "";
    if (!LARGE_SIZE.test(style) && (element.firstElementChild || !LARGE_SHIFT.test(style))) return [];
    return (showsSomething(element) ? element : closest(element, showsSomething)) ?? [];
  });
  return [...new Set(sized)];
});

/** A code editor's lines are read from the editor. */
function isInEditor({ holder, scroller }: ReservedRoom): boolean {
  return codeEditors(document).some(({ surface }) => isWithin(holder, surface) || parentOf(surface) === scroller);
}

export function reservedRooms(direction: keyof typeof AXES): ReservedRoom[] {
  return sizedIn(document)
    .flatMap((sized) => roomIn(sized, AXES[direction]) ?? [])
    .filter((room) => !isHidden(room.holder) && !isInEditor(room));
}
