// What is drawn in another shape than its box: an area of an image map, and the stroke of an SVG line.
import type { Point } from "../../src/core/model/node.ts";

const MOST_SHAPES = 8;
/** Along a line, from its middle outwards. */
const SHARES = [0.5, 0.35, 0.65, 0.2, 0.8, 0.08, 0.92];

export function imageOf(area: HTMLAreaElement): Element | undefined {
  const [map, root] = [area.closest("map"), area.getRootNode()];
  const images = root instanceof Document || root instanceof ShadowRoot ? [...root.querySelectorAll("img[usemap]")] : [];
  return images.find((image) => [`#${map?.name}`, `#${map?.id}`].includes(image.getAttribute("usemap") ?? ""));
}

export function areaRect(area: HTMLAreaElement): DOMRect {
  const image = imageOf(area)?.getBoundingClientRect() ?? new DOMRect();
  const numbers = (area.coords.match(/-?[\d.]+/g) ?? []).map(Number);
  const [x = 0, y = 0, radius = 0] = numbers;
  if (/^default/i.test(area.shape) || numbers.length < 3) return image;
  const corners = /^circ/i.test(area.shape) ? [x - radius, y - radius, x + radius, y + radius] : numbers;
  const [xs, ys] = [corners.filter((_, at) => at % 2 === 0), corners.filter((_, at) => at % 2 === 1)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return new DOMRect(image.x + left, image.y + top, Math.max(...xs) - left, Math.max(...ys) - top);
}

/** The box of a flat line has no height, and what is drawn is its stroke. */
export function withStroke({ x, y, width, height }: DOMRect): DOMRect {
  const [across, down] = [width < 2 ? 1 : 0, height < 2 ? 1 : 0];
  return width + height > 0 ? new DOMRect(x - across, y - down, width + 2 * across, height + 2 * down) : new DOMRect(x, y);
}

/** Points on the outlines of an SVG shape, or of those in it. */
export function strokePoints(element: Element): Point[] {
  if (!(element instanceof SVGElement)) return [];
  const shapes = [element, ...element.querySelectorAll("*")].filter((each) => each instanceof SVGGeometryElement);
  return shapes
    .filter((shape) => shape.getClientRects().length > 0)
    .slice(0, MOST_SHAPES)
    .flatMap((shape) => {
      const [length, toScreen] = [shape.getTotalLength(), shape.getScreenCTM()];
      return toScreen && length > 0 ? SHARES.map((share) => shape.getPointAtLength(length * share).matrixTransform(toScreen)) : [];
    });
}
