// Where GTK 3 tells something other than what it draws.
import type { Accessible } from "../engine/source.ts";

const SMALLEST_TAB = 12;

/** A GTK 3 notebook has tabs on the bus even where it draws none. Its page then fills it, up to a border. */
export function drawsNoTabs({ role, bounds, children = [] }: Accessible): boolean {
  if (role !== "page tab list" || !bounds) return false;
  const page = children.find(({ traits }) => traits.includes("selected"))?.children?.[0]?.bounds;
  return page !== undefined && Math.max(bounds.width - page.width, bounds.height - page.height) < SMALLEST_TAB;
}

const allIn = ({ children = [] }: Accessible): Accessible[] => children.flatMap((child) => [child, ...allIn(child)]);

/**
 * The items of a popover's menu that have a tick are check boxes and radio buttons on the bus, and are never checked there.
 * Only their size tells them from real ones: it is that of the menu's plain items.
 */
export function itemsWithUntoldTicks(popover: Accessible): Accessible[] {
  if (popover.role !== "panel" || !popover.traits.includes("modal")) return [];
  const parts = allIn(popover).filter(({ bounds, traits }) => bounds && !traits.includes("hidden"));
  const sizeOf = ({ bounds }: Accessible): string => `${bounds?.width} ${bounds?.height}`;
  const plain = new Set(parts.filter(({ role }) => role === "push button").map(sizeOf));
  return parts.filter(
    (part) => ["check box", "radio button"].includes(part.role) && !part.traits.includes("checked") && plain.has(sizeOf(part)),
  );
}
