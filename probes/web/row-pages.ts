// The rows of a table or a list, also those that it renders only when it is scrolled.
import type { RowPage } from "../../src/core/model/capabilities.ts";
import { now } from "./clock.ts";
import { collectionOf } from "./collections.ts";
import { elementsIn, isWithin } from "./dom.ts";
import { rectOf } from "./geometry.ts";
import { scrollTo } from "./paging.ts";
import { type PackedRow, packed } from "./protocol.ts";
import { rowlessIn } from "./rowless.ts";
import { TreeWalk } from "./tree.ts";
import { offsetIn, tellsItsNumber } from "./virtual.ts";
import { columnScrollers, type VirtualScroller, virtualScrollers } from "./virtual-scrollers.ts";

const READ_MS = 20_000;
/** In pixels. A list may shift its rows a little once it has measured them. */
const SAME_PLACE = 8;

const rowWalk = (): TreeWalk => new TreeWalk({ hidden: false, maxNodes: Number.POSITIVE_INFINITY, maxRows: 30, placeless: true });

interface Rows {
  rows: PackedRow[];
  total: number;
}

interface Place {
  row: Element;
  index: number;
}

/** Its text, if no other row has the same. */
function ownTextOf({ textContent }: Element, places: Place[]): string | undefined {
  return textContent && places.filter(({ row }) => row.textContent === textContent).length === 1 ? textContent : undefined;
}

/** Some lists guess their place anew after a jump. The row that was taken last shows by how many rows. */
function driftOf(places: Place[], lastText: string | undefined, lastIndex: number): number {
  const [again, twin] = lastText === undefined ? [] : places.filter(({ row }) => row.textContent === lastText);
  return again && !twin && !tellsItsNumber(again.row) ? again.index - lastIndex : 0;
}

/** Goes straight to the rows that are asked for. */
async function numberedRows(element: Element, offset: number, limit: number): Promise<Rows> {
  const first = collectionOf(element);
  const rows: PackedRow[] = [];
  let lastText: string | undefined;
  const take = (): void => {
    const [walk, collection] = [rowWalk(), collectionOf(element)];
    const places = collection?.rows.map((row, position) => ({ row, index: collection.indexOf(row, position) })) ?? [];
    const drift = driftOf(places, lastText, offset + rows.length - 1);
    let last: Element | undefined;
    for (const { row, index } of places) {
      if (rows.length >= limit || index - drift !== offset + rows.length) continue;
      rows.push(packed(walk.row(row, index - drift)));
      last = row;
    }
    if (last && first?.virtual) lastText = ownTextOf(last, places);
  };
  take();
  if (first?.virtual) {
    const { scroller, origin, pitch } = first.virtual;
    const [home, deadline] = [scroller.scrollTop, now() + READ_MS];
    for (let had = -1; rows.length > had && rows.length < Math.min(limit, first.total - offset) && now() < deadline; take()) {
      had = rows.length;
      await scrollTo(scroller, origin + (offset + had - 1) * pitch);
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
    isRowless: !firstRow && rowlessIn([element]).length > 0,
  };
}
