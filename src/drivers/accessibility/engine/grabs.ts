// In GTK an open menu, popover or list of completions grabs the pointer, so a click beside it would only close it.
import { has, isControl, type UiNode } from "../../../core/model/node.ts";
import { focus } from "./focus.ts";
import { type Entry, isUnder, windowOf } from "./node-tree.ts";
import { named, type Sender } from "./sender.ts";
import { grabsPointer } from "./states.ts";

async function areCompletionsOpen({ engine }: Sender, target: Entry): Promise<boolean> {
  const { entries } = await engine.view.look({ hidden: false, along: [] });
  const isList = ({ element }: Entry): boolean => element.items !== undefined && !element.traits.includes("hidden");
  const holders = [...entries.values()].filter(isList).map((list) => windowOf(list).element);
  return holders.some(({ key, role, name }) => role === "window" && !name && key !== windowOf(target).element.key);
}

/** A click on what is no control is taken as meant to close the popup. A menu bar takes clicks while its menu is open. */
async function isBesidePopup({ engine: { view } }: Sender, target: Entry): Promise<boolean> {
  if (!isControl(target.node) || target.node.role.startsWith("menuitem")) return false;
  if (view.hasUnexposedMenu) return true;
  const found = await Promise.all(view.grabs.map((key) => view.locate(key)));
  const open = found.flatMap((each) => (each && grabsPointer(each.entry.element) ? each.entry : []));
  return open.length > 0 && !open.some((popup) => isUnder(target, popup) || isUnder(popup, target));
}

/** Closes what would take a click on this node. False if that was all that the click would do, as on the button that opened it. */
export async function releaseGrab(sender: Sender, node: UiNode | undefined): Promise<boolean> {
  const target = sender.reachedEntry(node?.key);
  if (!target || windowOf(target).element.traits.includes("swing")) return true;
  if (!(await areCompletionsOpen(sender, target)) && !(await isBesidePopup(sender, target))) return true;
  await sender.press(await focus(sender, undefined), named("Escape"));
  await sender.engine.settle();
  const now = await sender.engine.view.inspect(target.node.key);
  return !(now && has(target.node, "checked") && !has(now, "checked"));
}
