// A dialog or a window that opens is an event, on every toolkit.
import type { AppContext } from "../call/app-context.ts";
import type { Tree } from "../model/driver.ts";
import { flatten, isDialog, type UiNode } from "../model/node.ts";

const windowsIn = ({ nodes }: Tree): UiNode[] => flatten(nodes).filter((node) => isDialog(node) || node.role === "window");

export const windowKeysIn = (tree: Tree): Set<string> => new Set(windowsIn(tree).map(({ key }) => key));

export function announceWindows({ app: { record } }: AppContext, known: Set<string>, tree: Tree): void {
  for (const node of windowsIn(tree).filter(({ key }) => !known.has(key))) {
    const kind = isDialog(node) ? "dialog" : "popup";
    const texts = flatten(node.children ?? [])
      .filter(({ role }) => role === "text" || role === "heading")
      .slice(0, 10);
    const text = [...new Set([node.name, ...texts.map(({ name }) => name)])].filter(Boolean).join(" ");
    if (!record.events.some((event) => event.kind === kind && event.text === text)) record.event({ kind, text });
  }
}
