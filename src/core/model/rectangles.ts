import type { Point, Rect } from "./node.ts";

export function contains(rect: Rect, { x, y }: Point): boolean {
  return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
}

function between(left: number, top: number, right: number, bottom: number): Rect {
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export function intersection(a: Rect, b: Rect): Rect | undefined {
  const shared = between(
    Math.max(a.x, b.x),
    Math.max(a.y, b.y),
    Math.min(a.x + a.width, b.x + b.width),
    Math.min(a.y + a.height, b.y + b.height),
  );
  return shared.width > 0 && shared.height > 0 ? shared : undefined;
}

export function boundsOf(rects: Rect[]): Rect {
  return between(
    Math.min(...rects.map(({ x }) => x)),
    Math.min(...rects.map(({ y }) => y)),
    Math.max(...rects.map(({ x, width }) => x + width)),
    Math.max(...rects.map(({ y, height }) => y + height)),
  );
}

/** With each edge at the nearest whole pixel. */
export function rounded({ x, y, width, height }: Rect): Rect {
  return between(Math.round(x), Math.round(y), Math.round(x + width), Math.round(y + height));
}

/** The parts of `rect` that `cover` leaves free. */
export function without(rect: Rect, cover: Rect): Rect[] {
  const hole = intersection(rect, cover);
  if (!hole) return [rect];
  const [right, bottom] = [rect.x + rect.width, rect.y + rect.height];
  return [
    between(rect.x, rect.y, right, hole.y),
    between(rect.x, hole.y + hole.height, right, bottom),
    between(rect.x, hole.y, hole.x, hole.y + hole.height),
    between(hole.x + hole.width, hole.y, right, hole.y + hole.height),
  ].filter(({ width, height }) => width > 0 && height > 0);
}
