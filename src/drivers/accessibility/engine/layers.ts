import { ancestryOf } from "./node-tree.ts";
import type { View } from "./view.ts";

/** GTK 3 hangs a popover beside its window's content, and Swing a popup beside the content of a layered pane. */
const HOLDS_LAYERS = ["frame", "dialog", "window", "layered pane"];

/** Whether two elements are in different layers of their window. */
export async function areLayered(view: View, ...keys: [string, string]): Promise<boolean> {
  const [one = [], other = []] = await Promise.all(
    keys.map(async (key) => {
      const found = await view.locate(key);
      return found ? ancestryOf(found.entry).map(({ element }) => element) : [];
    }),
  );
  const fork = one.find(({ key }) => other.some((each) => each.key === key));
  // An AWT window may hold its controls directly.
  const areSiblings = one[1]?.key === other[1]?.key;
  return fork !== undefined && HOLDS_LAYERS.includes(fork.role) && !areSiblings;
}
