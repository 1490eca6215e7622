// Lists that render only the rows in view, known by their shape: evenly spaced rows in a scroller that is far taller than they are.

import { isBareGrid } from "./bare-grids.ts";
import { elementsIn, parentOf } from "./dom.ts";
import { codeEditors } from "./editors.ts";
import { isPage, rectOf, styleOf } from "./geometry.ts";
import { memo } from "./memo.ts";

export interface Virtual {
  scroller: Element;
  /** Those that are rendered, from the top. */
  rows: Element[];
  /** From one row's top to the next. */
  pitch: number;
  /** Where the first row of all starts, in the scroller's content. */
  origin: number;
  total: number;
  /** Its rows tell their numbers, or are evenly spaced. Otherwise `total` and a row's place are guesses. */
  isNumbered: boolean;
}

const textLength = memo((element: Element): number => element.textContent?.length ?? 0);

function scrollerOf(holder: Element): Element | undefined {
  let element: Element | undefined = holder;
  for (let step = 0; element && step < 4; step++, element = parentOf(element)) {
    if (element.scrollHeight > 2 * element.clientHeight && /auto|scroll|hidden/.test(styleOf(element).overflowY)) return element;
  }
  return undefined;
}

/** How much of a scroller's height goes to other things with text. What stands for rows that are not rendered has none. */
function heightBeside(element: Element, scroller: Element): number {
  const parent = element === scroller ? undefined : parentOf(element);
  if (!parent) return 0;
  const others = elementsIn(parent).filter((other) => other !== element && other.textContent?.trim());
  return others.reduce((sum, other) => sum + rectOf(other).height, heightBeside(parent, scroller));
}

/** Whether its rows go on in another holder, as those with pinned columns do. */
function holdsSections(holder: Element, scroller: Element): boolean {
  const index = Number(holder.firstElementChild?.getAttribute("aria-rowindex"));
  return index > 0 && [...scroller.querySelectorAll(`[role=row][aria-rowindex="${index}"]`)].some((row) => row.parentElement !== holder);
}

export const offsetIn = (scroller: Element, element: Element): number =>
  rectOf(element).top - (isPage(scroller) ? 0 : rectOf(scroller).top + scroller.clientTop) + scroller.scrollTop;

export const tellsItsNumber = (row: Element): boolean => row.matches("[aria-rowindex],[aria-posinset]");

/** `holder` is the parent of the rows. */
export const virtualIn = memo((holder: Element): Virtual | undefined => {
  const count = holder.childElementCount;
  const scroller = count >= 4 && count <= 500 ? scrollerOf(holder) : undefined;
  if (!scroller || isBareGrid(holder)) return undefined;
  const holdsMore = textLength(scroller) - textLength(holder) > 300 || heightBeside(holder, scroller) > scroller.clientHeight / 2;
  if (holdsMore && !holdsSections(holder, scroller)) return undefined;
  const rows = elementsIn(holder)
    .filter((row) => row.textContent?.trim() && rectOf(row).height > 0)
    .sort((a, b) => rectOf(a).top - rectOf(b).top);
  const [first, last] = [rows[0], rows.at(-1)];
  if (!first || !last || rows.length < 4) return undefined;
  const pitch = (rectOf(last).top - rectOf(first).top) / (rows.length - 1);
  const spansAll = holder !== scroller && rectOf(holder).height > scroller.scrollHeight / 2;
  const origin = spansAll ? offsetIn(scroller, holder) : 0;
  const total = Math.round((spansAll ? rectOf(holder).height : scroller.scrollHeight) / pitch);
  // Numbered rows are a grid's own word that there may be more.
  const fewest = first.hasAttribute("aria-rowindex") && spansAll ? rows.length + 2 : rows.length * 1.5 + 5;
  if (pitch < 8 || total < fewest) return undefined;
  // A code editor's lines are read from the editor.
  const areLines = !first.hasAttribute("role") && codeEditors(document).some(({ surface }) => surface.contains(holder));
  if (areLines) return undefined;
  const isEven = rows.every((row, at) => Math.abs(rectOf(row).top - rectOf(first).top - at * pitch) < 2);
  return { scroller, rows, pitch, origin, total, isNumbered: isEven || tellsItsNumber(first) };
});

export function placeOf(row: Element, { scroller, origin, pitch }: Virtual): number {
  return Math.round((offsetIn(scroller, row) - origin) / pitch);
}

export const HOLDERS = "div,ul,ol,tbody";
