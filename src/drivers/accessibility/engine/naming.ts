import type { Rect } from "../../../core/model/node.ts";
import { squeeze } from "../../../core/text/names.ts";
import { isPopup, isScroller, LEAVES, plainRole } from "./roles.ts";
import type { Accessible } from "./source.ts";

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', nbsp: " " };
/** How far above a field its label may stand. */
const LABEL_GAP = 24;
const OVERLAP = 4;

/** Swing shows HTML in any label, and gives its source as the name. GTK 3 pads the names of menu items. */
export function plainText(text: string): string {
  if (!/^\s*<html/i.test(text)) return text.trim();
  const words = text.replace(/<(style|head)\b.*?<\/\1>/gis, "").replace(/<\/?(br|p|div|li|td|tr|h\d)\b[^>]*>/gi, " ");
  return squeeze(words.replace(/<[^>]*>/g, "").replace(/&(\w+);/g, (whole, name: string) => ENTITIES[name] ?? whole));
}

/** The pieces of text that an element shows, leaving out its popups and, with `controls` off, what its controls say. */
export function textsIn(element: Accessible, controls = true): string[] {
  return (element.children ?? []).flatMap((child) => {
    const role = plainRole(child);
    const hidden = child.traits.includes("hidden") && !element.traits.includes("hidden");
    if (hidden || isPopup(child) || (!controls && LEAVES.has(role))) return [];
    return role === "text" ? [plainText(child.name)].filter(Boolean) : textsIn(child, controls);
  });
}

export function firstInside(element: Accessible, wanted: (each: Accessible) => boolean): Accessible | undefined {
  for (const child of element.children ?? []) {
    const found = wanted(child) ? child : isPopup(child) ? undefined : firstInside(child, wanted);
    if (found) return found;
  }
  return undefined;
}

function nearest(siblings: Accessible[], gapTo: (bounds: Rect) => number | undefined): Accessible | undefined {
  const gaps = siblings.flatMap((sibling) => {
    const gap = sibling.bounds && gapTo(sibling.bounds);
    return gap !== undefined && gap >= -OVERLAP ? [{ sibling, gap }] : [];
  });
  return gaps.sort((a, b) => a.gap - b.gap)[0]?.sibling;
}

function labelAmong(siblings: Accessible[], field: Accessible): Accessible | undefined {
  const isLabel = (each: Accessible | undefined): boolean => each?.role === "label" && each.name !== "";
  const own = field.bounds;
  if (!own || field.traits.includes("hidden")) return [siblings[siblings.indexOf(field) - 1]].find(isLabel);
  const others = siblings.filter((each) => each !== field && !each.traits.includes("hidden") && (each.name || each.role !== "filler"));
  // A flow layout may have wrapped between a label and its field.
  const before = siblings[siblings.indexOf(field) - 1];
  const announcing = before && /:\s*$/.test(before.name) && !before.traits.includes("hidden") ? before : undefined;
  const left = nearest(others, ({ x, y, width, height }) => (y < own.y + own.height && y + height > own.y ? own.x - x - width : undefined));
  const above = nearest(others, ({ x, y, width, height }) =>
    x < own.x + own.width && x + width > own.x && own.y - y - height <= LABEL_GAP ? own.y - y - height : undefined,
  );
  return [left, above?.name.endsWith(":") ? above : undefined, announcing, above].find(isLabel);
}

/** The label that stands left of a field or above it. `line` is the field, then its ancestors. */
export function labelBeside(line: Accessible[]): Accessible | undefined {
  for (const [depth, field] of line.entries()) {
    const parent = line[depth + 1];
    const siblings = parent?.children ?? [];
    if (!parent || plainRole(parent) !== "generic") return labelAmong(siblings, field);
    if (!isScroller(parent) && siblings.length > 1) return labelAmong(siblings, field);
  }
  return undefined;
}
