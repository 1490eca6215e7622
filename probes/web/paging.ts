import type { RowPage } from "../../src/core/model/capabilities.ts";
import type { Rect } from "../../src/core/model/node.ts";
import { begin, settle } from "./activity.ts";
import { bareGridsOf } from "./bare-grids.ts";
import { nextFrame, now } from "./clock.ts";
import { collectionOf } from "./collections.ts";
import { isWithin } from "./dom.ts";
import { clips, isEmpty } from "./geometry.ts";
import { keyOf } from "./keys.ts";
import { clearMemos } from "./memo.ts";
import { type PackedRow, packed, type ScrollAxis } from "./protocol.ts";
import { TreeWalk } from "./tree.ts";
import { columnScrollers, virtualScrollers } from "./virtual-scrollers.ts";
import { isHidden } from "./visibility.ts";

const READ_MS = 20_000;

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
  const down = ({ scroller, stride }: (typeof lists)[number]): ScrollAxis => ({ key: keyOf(scroller), stride, home: scroller.scrollTop });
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

/** A page of rows. A list that renders only what is in view is scrolled through, and put back. */
export async function rowsOf(
  element: Element,
  offset: number,
  limit: number,
): Promise<Omit<RowPage, "rows" | "blindSpots"> & { rows: PackedRow[]; lacksRows: boolean; lacksColumns: boolean; isRowless: boolean }> {
  const first = collectionOf(element);
  const rows: PackedRow[] = [];
  const take = (): void => {
    const walk = new TreeWalk({ hidden: false, maxNodes: Number.POSITIVE_INFINITY, maxRows: 30, placeless: true });
    const collection = collectionOf(element);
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
      await scrollTo(scroller, origin + (offset + rows.length) * pitch);
    }
    if (scroller.scrollTop !== home) await scrollTo(scroller, home);
  }
  return {
    headers: first?.headers ?? [],
    total: first?.total ?? 0,
    rows,
    lacksRows: !first?.virtual && virtualScrollers().some(({ holder }) => isWithin(holder, element)),
    lacksColumns: columnScrollers().some(({ holder }) => isWithin(holder, element)),
    isRowless: first?.rows.length === 0 && bareGridsOf([element]).length > 0,
  };
}
