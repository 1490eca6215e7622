import type { RowPage } from "../../src/core/model/capabilities.ts";
import type { Rect } from "../../src/core/model/node.ts";
import { begin, settle } from "./activity.ts";
import { bareGridsOf } from "./bare-grids.ts";
import { nextFrame, now } from "./clock.ts";
import { collectionOf } from "./collections.ts";
import { elementsIn, isWithin } from "./dom.ts";
import { clips, isEmpty, rectOf } from "./geometry.ts";
import { keyOf } from "./keys.ts";
import { clearMemos } from "./memo.ts";
import { type PackedRow, packed, type ScrollAxis } from "./protocol.ts";
import { TreeWalk } from "./tree.ts";
import { offsetIn } from "./virtual.ts";
import { columnScrollers, type VirtualScroller, virtualScrollers } from "./virtual-scrollers.ts";
import { isHidden } from "./visibility.ts";

const READ_MS = 20_000;
/** In pixels. A list may shift its rows a little once it has measured them. */
const SAME_PLACE = 8;

/** False where it did not move. */
export async function scrollTo(scroller: Element, top: number, left?: number): Promise<boolean> {
  const place = (): string => `${scroller.scrollTop} ${scroller.scrollLeft}`;
  const before = place();
  begin();
  scroller.scrollTo({ top, left, behavior: "instant" });
  await nextFrame();
  await settle(1000);
  clearMemos();
  return place() !== before;
}

/** What has to be scrolled to be seen whole. A grid may have both axes. */
export function scrollers(): { down?: ScrollAxis; across?: ScrollAxis }[] {
  const [lists, grids] = [virtualScrollers().filter(({ scroller }) => !isHidden(scroller)), columnScrollers()];
  const down = ({ scroller, stride }: VirtualScroller): ScrollAxis => ({ key: keyOf(scroller), stride, home: scroller.scrollTop });
  const rowsOfGrid = grids.map((grid) => lists.find(({ holder, scroller }) => scroller === grid.scroller || isWithin(holder, grid.holder)));
  return [
    ...lists.filter((list) => !rowsOfGrid.includes(list)).map((list) => ({ down: down(list) })),
    ...grids.map(({ scroller, stride }, at) => ({
      down: rowsOfGrid[at] && down(rowsOfGrid[at]),
      across: { key: keyOf(scroller), stride, home: scroller.scrollLeft },
    })),
  ];
}

/** The size of all that an element holds. `x` and `y` are how far it is scrolled. */
export function contentOf({ scrollLeft, scrollTop, scrollWidth, scrollHeight }: Element): Rect {
  return { x: Math.round(scrollLeft), y: Math.round(scrollTop), width: scrollWidth, height: scrollHeight };
}

/** For an element that scrolls: the part of its box that shows its content, and that content. */
export function scrolledOf(element: Element): { port: Rect; content: Rect } | undefined {
  const port = { x: element.clientLeft, y: element.clientTop, width: element.clientWidth, height: element.clientHeight };
  const content = contentOf(element);
  return clips(element) && !isEmpty(port) && (content.width > port.width || content.height > port.height) ? { port, content } : undefined;
}

const rowWalk = (): TreeWalk => new TreeWalk({ hidden: false, maxNodes: Number.POSITIVE_INFINITY, maxRows: 30, placeless: true });

interface Rows {
  rows: PackedRow[];
  total: number;
}

/** Goes straight to the rows that are asked for. */
async function numberedRows(element: Element, offset: number, limit: number): Promise<Rows> {
  const first = collectionOf(element);
  const rows: PackedRow[] = [];
  const take = (): void => {
    const [walk, collection] = [rowWalk(), collectionOf(element)];
    for (const [position, row] of collection?.rows.entries() ?? []) {
      const index = offset + rows.length;
      if (rows.length < limit && collection?.indexOf(row, position) === index) rows.push(packed(walk.row(row, index)));
    }
  };
  take();
  if (first?.virtual) {
    const { scroller, origin, pitch } = first.virtual;
    const [home, deadline] = [scroller.scrollTop, now() + READ_MS];
    for (let had = -1; rows.length > had && rows.length < Math.min(limit, first.total - offset) && now() < deadline; take()) {
      had = rows.length;
      await scrollTo(scroller, origin + (offset + had) * pitch);
      take();
      // A row that would lie under a sticky header may not be rendered.
      if (rows.length === had) await scrollTo(scroller, origin + (offset + had) * pitch - scroller.clientHeight / 2);
    }
    if (scroller.scrollTop !== home) await scrollTo(scroller, home);
  }
  return { rows, total: first?.total ?? 0 };
}

/** Counts from the top. A row is known again by its text and its place, and `total` is a guess until the end is reached. */
async function countedRows(element: Element, offset: number, limit: number, { scroller, stride }: VirtualScroller): Promise<Rows> {
  const [home, deadline] = [scroller.scrollTop, now() + READ_MS];
  const topsOf = new Map<string, number[]>();
  const rows: PackedRow[] = [];
  let [count, hasMoved] = [0, true];
  await scrollTo(scroller, 0);
  while (hasMoved) {
    // A page may draw the list itself anew.
    const list = element.isConnected ? element : virtualScrollers().find((each) => each.scroller === scroller)?.holder;
    if (!list) break;
    const walk = rowWalk();
    // Boxes with no roles count as a list only while several are rendered.
    for (const row of collectionOf(list)?.rows ?? elementsIn(list).filter((box) => box.textContent?.trim())) {
      const [{ left, height }, top] = [rectOf(row), offsetIn(scroller, row)];
      const likeness = `${Math.round(left)} ${row.textContent}`;
      const tops = topsOf.get(likeness) ?? [];
      if (height === 0 || tops.some((seen) => Math.abs(seen - top) < SAME_PLACE)) continue;
      topsOf.set(likeness, [...tops, top]);
      if (count >= offset && rows.length < limit) rows.push(packed(walk.row(row, count)));
      count++;
    }
    if (count > offset + limit || now() >= deadline) break;
    hasMoved = await scrollTo(scroller, scroller.scrollTop + stride);
  }
  const share = (scroller.scrollTop + scroller.clientHeight) / scroller.scrollHeight;
  const total = hasMoved ? Math.max(count + 1, Math.round(count / share)) : count;
  await scrollTo(scroller, home);
  return { rows, total };
}

/** A page of rows. A list that renders only what is in view is scrolled through, and put back. */
export async function rowsOf(
  element: Element,
  offset: number,
  limit: number,
): Promise<Omit<RowPage, "rows" | "blindSpots"> & { rows: PackedRow[]; lacksColumns: boolean; isRowless: boolean }> {
  const { headers = [], rows: [firstRow] = [], virtual } = collectionOf(element) ?? {};
  const list =
    firstRow && !virtual?.isNumbered
      ? virtualScrollers().find(({ holder }) => isWithin(holder, element) && isWithin(firstRow, holder))
      : undefined;
  return {
    headers,
    ...(await (list ? countedRows(element, offset, limit, list) : numberedRows(element, offset, limit))),
    lacksColumns: columnScrollers().some(({ holder }) => isWithin(holder, element)),
    isRowless: !firstRow && bareGridsOf([element]).length > 0,
  };
}
