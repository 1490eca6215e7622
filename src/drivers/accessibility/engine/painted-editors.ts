import type { BlindSpot } from "../../../core/model/blind-spots.ts";
import { has } from "../../../core/model/node.ts";
import { isInside, type NodeTree } from "./node-tree.ts";
import { plainRole } from "./roles.ts";
import type { Accessible } from "./source.ts";
import { isShown } from "./states.ts";

const DETAIL = "an editor paints its own text, and tells none of it";

/** A canvas, or a panel that holds at most other canvases and scroll bars. */
function isBlank(element: Accessible): boolean {
  const parts = (element.children ?? []).filter(isShown);
  return ["generic", "img"].includes(plainRole(element)) && parts.every((part) => part.role === "scroll bar" || isBlank(part));
}

/** A picture or a canvas scrolls in a scroll pane. An editor such as jEdit's scrolls by lines, and so brings its own bars. */
const hasOwnScrollBar = ({ role, children = [] }: Accessible): boolean =>
  role === "scroll bar" || (role !== "scroll pane" && children.some(hasOwnScrollBar));

/**
 * Editors that their toolkit reports as plain panels or canvases, and that block a claim that a text is absent.
 * They give themselves away only while they have the focus. So they are remembered, and keep their role, which refs depend on.
 */
export class PaintedEditors {
  private readonly keys = new Set<string>();

  /** Takes a whole walk. With `isTyping`, text is about to be typed into whatever has the focus. */
  observe({ entries }: NodeTree, isTyping: boolean): void {
    for (const { element, above } of entries.values())
      if (above && element.traits.includes("focused") && isBlank(element) && (isTyping || hasOwnScrollBar(element)))
        this.keys.add(element.key);
  }

  /** Under the node with this key, or in the whole program. */
  blindSpots({ entries }: NodeTree, root: string | undefined): BlindSpot[] {
    return [...this.keys].flatMap((key): BlindSpot[] => {
      const node = entries.get(key)?.node;
      const counts = node && !has(node, "hidden") && (root === undefined || key === root || isInside(node, new Set([root])));
      return counts ? [{ kind: "pixels", node, detail: DETAIL }] : [];
    });
  }
}
