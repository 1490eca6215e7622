import { cellsOf, rowsIn } from "./columns.ts";
import { closest, everywhere, isWithin, parentOf } from "./dom.ts";
import { isLaidOut, isPage, rectOf, styleOf } from "./geometry.ts";
import { reservedRooms } from "./reserved-room.ts";
import { ifKnown } from "./selectors.ts";
import { HOLDERS, virtualIn } from "./virtual.ts";
import { isHidden } from "./visibility.ts";

const FULL_HOLDERS = ifKnown(`:is(${HOLDERS}):has(> :nth-child(4))`, HOLDERS);
/** Less than this is a margin, and no column. */
const NARROWEST_COLUMN = 30;
/** As a share of the view, where the size of the items is not known. */
const SAFE_STRIDE = 0.9;

/** `stride` is how far one step may go without passing over a row or a column. */
export interface VirtualScroller {
  holder: Element;
  scroller: Element;
  stride: number;
}

const oneForEach = (all: VirtualScroller[]): VirtualScroller[] =>
  all.filter(({ scroller }, at) => all.findIndex((other) => other.scroller === scroller) === at);

/** The scrollers of the lists that render only the rows in view. A grid with pinned columns has several holders in one. */
export function virtualScrollers(): VirtualScroller[] {
  const all = everywhere(FULL_HOLDERS).flatMap((holder) => {
    const { scroller, pitch = 0 } = virtualIn(holder) ?? {};
    return scroller ? [{ holder, scroller, stride: Math.max(pitch, scroller.clientHeight - pitch) }] : [];
  });
  return oneForEach([...all, ...reservedRooms("down").map((room) => ({ ...room, stride: room.scroller.clientHeight * SAFE_STRIDE }))]);
}

const scrollsSideways = (box: Element): boolean =>
  !isPage(box) && box.scrollWidth > box.clientWidth + NARROWEST_COLUMN && /auto|scroll|hidden/.test(styleOf(box).overflowX);

/** Pinned columns may lie over a part of the view. */
const strideAcross = (scroller: Element): number => (scroller.clientWidth / 2) * (styleOf(scroller).direction === "rtl" ? -1 : 1);

/** The grids, as `holder`, that render only the columns in view: they scroll further than the cells of a row reach. */
export function columnScrollers(): VirtualScroller[] {
  const numbered = everywhere("[aria-colcount]").flatMap((holder) => {
    const [cells = []] = rowsIn(holder)
      .filter((row) => row.firstElementChild && isLaidOut(row))
      .slice(-5)
      .reverse()
      .map(cellsOf)
      .sort((a, b) => b.length - a.length);
    const count = Number(holder.getAttribute("aria-colcount"));
    if ((count >= 0 && cells.length >= count) || isHidden(holder)) return [];
    const scroller = cells.map((cell) => closest(parentOf(cell), scrollsSideways)).find(Boolean);
    if (!scroller) return [];
    const widths = cells.filter((cell) => isWithin(cell, scroller)).map((cell) => rectOf(cell).width);
    if (widths.reduce((sum, width) => sum + width, 0) > scroller.scrollWidth - NARROWEST_COLUMN) return [];
    return [{ holder, scroller }];
  });
  return oneForEach([...numbered, ...reservedRooms("across")].map((room) => ({ ...room, stride: strideAcross(room.scroller) })));
}
