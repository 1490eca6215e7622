// What is particular to the page of a WebKitGTK view, which another process serves.

import type { Accessible } from "../engine/source.ts";
import { textOf } from "./element.ts";
import type { Remote } from "./remote.ts";
import type { States } from "./vocabulary.ts";

/** Stands in an element's text for each element within it. */
const CHILD_MARK = /\ufffc/g;

/** Neither the view's socket nor the containers above its page say that they are visible. `program` is the program's name on the bus. */
export async function leadsToPage(remote: Remote, { role }: Accessible, is: States, program: string): Promise<boolean> {
  if (remote.owner !== program) return role === "filler" || role === "scroll pane";
  return role === "filler" && !is("enabled") && ((await remote.child(0)) ?? remote).owner !== program;
}

/** Text belongs to the element around it, and is no node. */
export async function addRunningText(element: Accessible, remote: Remote): Promise<void> {
  const { key, role, bounds, traits, children = [] } = element;
  element.name = element.name.replace(CHILD_MARK, "");
  // A field inside its label has its own value at the end of its name.
  if (element.value && element.name.endsWith(` ${element.value}`)) element.name = element.name.slice(0, -element.value.length).trim();
  if (element.value !== undefined || role === "paragraph" || role === "heading") return;
  const name = (await textOf(remote)).value?.replace(CHILD_MARK, " ").trim();
  if (!name || name === element.name.trim()) return;
  if (!element.name && /cell|header|list item/.test(role)) element.name = name;
  else
    element.children = [
      { key: `${key}.text`, role: "static", name, bounds, traits: traits.filter((trait) => trait === "hidden") },
      ...children,
    ];
}

/** The page's viewport claims to move with what it scrolls. Its place in its own window tells by how much. */
export async function placeViewport({ bounds }: Accessible, remote: Remote): Promise<void> {
  const moved = await remote.extents(true);
  if (bounds && moved) Object.assign(bounds, { x: bounds.x - moved.x, y: bounds.y - moved.y });
}
