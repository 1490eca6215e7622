import { ABOVE, labelDistance, readsAsLabel } from "../../../core/model/labels.ts";
import type { Rect } from "../../../core/model/node.ts";
import { squeeze } from "../../../core/text/squeeze.ts";
import { isPopup, isScroller, LEAVES, plainRole } from "./roles.ts";
import type { Accessible } from "./source.ts";

/** How many panels up from a field its label is looked for. */
const FORM_DEPTH = 4;
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', nbsp: " " };

/** Swing shows HTML in any label, and gives its source as the name. GTK 3 pads the names of menu items. An icon font's character beside a name means nothing. */
export function plainText(text: string): string {
  if (!/^\s*<html/i.test(text))
    return text
      .trim()
      .replace(/^\p{Co}+|\p{Co}+$/gu, "")
      .trim();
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

/** The elements that stand where a label of this field could, nearest first. */
function byLabelDistance(elements: Accessible[], field: Rect): { element: Accessible; distance: number }[] {
  const placed = elements.flatMap((element) => {
    const distance = element.bounds && labelDistance(element.bounds, field);
    return distance === undefined ? [] : [{ element, distance }];
  });
  return placed.sort((a, b) => a.distance - b.distance);
}

const isLabel = (each: Accessible | undefined): boolean => each?.role === "label" && readsAsLabel(plainText(each.name));

/** A GTK 3 grid lists what was added last first, and tells no place of what is scrolled out of view. */
function runsBackwards(siblings: Accessible[]): boolean {
  const placed = siblings.flatMap(({ bounds, traits }) => (bounds && !traits.includes("hidden") ? bounds : []));
  const [first, last] = [placed[0], placed.at(-1)];
  if (first && last && first.y + first.height <= last.y) return false;
  if (first && last && last.y + last.height <= first.y) return true;
  const end = siblings.at(-1);
  return !isLabel(siblings[0]) && isLabel(end) && (/:\s*$/.test(end?.name ?? "") || siblings.filter(isLabel).length > 1);
}

function labelAmong(siblings: Accessible[], field: Accessible): Accessible | undefined {
  const own = field.bounds;
  const before = siblings[siblings.indexOf(field) + (runsBackwards(siblings) ? 1 : -1)];
  if (!own || field.traits.includes("hidden")) return [before].find(isLabel);
  const others = siblings.filter((each) => each !== field && !each.traits.includes("hidden") && (each.name || each.role !== "filler"));
  // A flow layout may have wrapped between a label and its field.
  const announcing = before && /:\s*$/.test(before.name) && !before.traits.includes("hidden") ? before : undefined;
  const near = byLabelDistance(others, own);
  const [left, above] = [false, true].map((isAbove) => near.find(({ distance }) => distance > ABOVE / 2 === isAbove)?.element);
  return [left, above?.name.endsWith(":") ? above : undefined, announcing, above].find(isLabel);
}

/** The label that stands left of a field or above it. `line` is the field, then its ancestors. */
export function labelBeside(line: Accessible[]): Accessible | undefined {
  for (const [depth, field] of line.entries()) {
    const parent = line[depth + 1];
    const siblings = parent?.children ?? [];
    if (!parent || plainRole(parent) !== "generic") return labelAmong(siblings, field);
    // A field may share its wrapper with what is hidden, and with a button after it that shows only an icon.
    const isPart = (each: Accessible, index: number): boolean =>
      each === field ||
      (each.traits.includes("hidden") && !field.traits.includes("hidden")) ||
      (plainRole(each) === "button" && !each.name && index > siblings.indexOf(field));
    if (!isScroller(parent) && !siblings.every(isPart)) return labelAmong(siblings, field);
  }
  return undefined;
}

/**
 * A form may keep its labels in one panel and its fields in another. Only a label that ends in a colon is taken from there,
 * since this gives the field its name. The core's `labelledBy` goes from any text to a field that is left without one.
 */
export function labelInOtherPanel([field, ...around]: Accessible[]): Accessible | undefined {
  const partsOf = (element: Accessible): Accessible[] =>
    element.traits.includes("hidden")
      ? []
      : plainRole(element) === "generic" && element !== field
        ? (element.children ?? []).flatMap(partsOf)
        : [element];
  const end = around.findIndex((each) => plainRole(each) !== "generic");
  const form = around.slice(0, Math.min(FORM_DEPTH, end < 0 ? FORM_DEPTH : end)).at(-1);
  const own = field?.bounds;
  if (!form || !own) return undefined;
  const others = partsOf(form).filter((part) => part !== field);
  const nearest = byLabelDistance(others, own)[0]?.element;
  const text = plainText(nearest?.name ?? "");
  return nearest?.role === "label" && text.endsWith(":") && readsAsLabel(text) ? nearest : undefined;
}
