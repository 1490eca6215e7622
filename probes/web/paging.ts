import type { Rect } from "../../src/core/model/node.ts";
import { begin, settle } from "./activity.ts";
import { nextFrame } from "./clock.ts";
import { isWithin } from "./dom.ts";
import { clips, isEmpty } from "./geometry.ts";
import { keyOf } from "./keys.ts";
import { clearMemos } from "./memo.ts";
import type { ScrollAxis } from "./protocol.ts";
import { columnScrollers, type VirtualScroller, virtualScrollers } from "./virtual-scrollers.ts";
import { isHidden } from "./visibility.ts";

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
