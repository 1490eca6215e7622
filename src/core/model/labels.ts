import type { Rect } from "./node.ts";

// The rule by which plain text names a field that has no label of its own. The Qt probe has a copy in labels.cpp.

const LONGEST_LABEL = 80;
/** How far above a field its label may end, in pixels. */
const FARTHEST_ABOVE = 24;
const OVERLAP = 4;
/** Added to the distance of a label above, so that one on the left wins. */
export const ABOVE = 100_000;

export function readsAsLabel(text: string): boolean {
  return text.length <= LONGEST_LABEL && /[\p{L}\p{N}]/u.test(text);
}

/** How far a label is from a field. Undefined unless it is left of the field on the same line, or just above it. */
export function labelDistance(label: Rect, field: Rect): number | undefined {
  const [gap, drop] = [field.x - label.x - label.width, field.y - label.y - label.height];
  if (label.y < field.y + field.height && label.y + label.height > field.y && gap >= -OVERLAP) return gap;
  const sharesColumns = label.x < field.x + field.width && label.x + label.width > field.x;
  return sharesColumns && drop >= -OVERLAP && drop <= FARTHEST_ABOVE ? ABOVE + drop : undefined;
}
