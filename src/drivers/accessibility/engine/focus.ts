import { PalpaError } from "../../../core/errors.ts";
import { has, type UiNode } from "../../../core/model/node.ts";
import { poll } from "../../../core/waiting.ts";
import type { Engine } from "./engine.ts";
import { type Entry, windowOf } from "./node-tree.ts";
import { blockerOf } from "./reach.ts";
import { named, type Sender, words } from "./sender.ts";

export const FOCUS_MS = 3000;
const TAB_STOPS = 80;

/** Focuses the node, or else the program. Returns the desktop's id of the window that then has the focus. */
export async function focus(sender: Sender, node: UiNode | undefined): Promise<string> {
  const { source, mapper, view } = sender.engine;
  if (!node) {
    const windows = [...(await view.look({ hidden: false, along: [] })).entries.values()].filter(({ above }) => !above);
    return (
      (await mapper.focusedWindow(windows)) ?? (await mapper.raise(await frontWindow(sender.engine), sender.delivery.signal)).window.id
    );
  }
  const entry = sender.reachedEntry(node.key) ?? (await sender.entryOf(node.key));
  // On a Wayland seat with no keyboard nothing has the focus. This plugs in palpa's, and presses no key.
  await (await mapper.desktop()).keyboard.hold([], false);
  const { window } = await mapper.raise(entry, sender.delivery.signal);
  if (!entry.above || (await sender.hasFocus(node))) return window.id;
  const isItem = ["row", "cell", "option", "treeitem"].includes(node.role);
  if (isItem) {
    // Keys go to the item that is selected.
    await sender.click(node);
    return window.id;
  }
  // A bridge would give an internal frame the focus and leave it underneath.
  if ((source.inside || node.role !== "window") && (await source.act(entry.editor.key, "focus"))) await sender.engine.settle();
  else if (node.role === "textbox" || node.role === "spinbutton" || node.role === "window") await sender.click(node);
  else await tabTo(sender, node, window.id);
  // GTK 4 tells no focus at all while it is in a field that an app has wrapped in a widget of its own.
  const isUntold = async (): Promise<boolean> =>
    node.role === "textbox" &&
    windowOf(entry).element.traits.includes("gtk4") &&
    ![...(await view.look({ hidden: false })).entries.values()].some((each) => has(each.node, "focused") && each.node.role !== "generic");
  if (
    !(await poll(FOCUS_MS, async () => (await sender.hasFocus(node)) || (await isUntold()) || undefined, {
      signal: sender.delivery.signal,
    }))
  )
    throw new PalpaError(
      "not_applied",
      `${words(node)} does not take the focus, so no key was sent. Click it, or send keys with no target.`,
    );
  // GTK selects a field's text as it gets the focus, which the first key would replace.
  if (has(node, "editable") && !has(node, "multiline")) await sender.press(window.id, named("End"));
  return window.id;
}

async function tabTo(sender: Sender, node: UiNode, window: string): Promise<void> {
  for (let stop = 0; stop < TAB_STOPS && !(await sender.hasFocus(node)); stop++) {
    // With Control, a text area does not take the key for a character.
    await sender.press(window, named("Tab", "Control"));
    await sender.engine.settle();
  }
}

/** The window that a person would be working in: the top modal one, or else the active one. */
export async function frontWindow({ view }: Engine): Promise<Entry> {
  const nodeTree = await view.look({ hidden: false, along: [] });
  const shown = [...nodeTree.entries.values()].filter(
    ({ above, node, element }) => !above && !has(node, "hidden") && (element.name || element.role !== "window"),
  );
  const free = shown.filter((entry) => !blockerOf(entry, nodeTree));
  const front = free.find(({ node }) => has(node, "active")) ?? free.at(-1);
  if (!front) throw new PalpaError("not_found", "The program shows no window now. Wait for one with expect.");
  return front;
}
