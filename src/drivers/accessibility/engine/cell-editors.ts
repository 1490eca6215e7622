import { has } from "../../../core/model/node.ts";
import { ancestryOf, type Entry, type NodeTree, windowOf } from "./node-tree.ts";
import { isPopup } from "./roles.ts";

const isGtk3Table = (entry: Entry): boolean =>
  entry.element.items !== undefined && !windowOf(entry).element.traits.some((trait) => trait === "swing" || trait === "gtk4");

/** GTK 3 leaves a cell's editor out of its tree. It shows only in that the focus has gone from the table, and is nowhere else. */
export class CellEditors {
  /** The table that last had the focus, or was about to get it. */
  private table: string | undefined;
  private isOpen = false;

  /** Call it before a press on this element. */
  beforePress(entry: Entry | undefined): void {
    this.table = (entry && ancestryOf(entry).find(isGtk3Table))?.element.key ?? this.table;
  }

  /** Marks the table as not wholly seen. A walk along one path cannot tell that nothing else has the focus. */
  observe({ entries }: NodeTree, isWholeWalk: boolean): void {
    const shown = [...entries.values()].filter(({ node }) => !has(node, "hidden"));
    const focused = shown.find(({ element }) => element.traits.includes("focused"));
    if (focused) this.table = isGtk3Table(focused) ? focused.element.key : undefined;
    const table = shown.find(({ element }) => element.key === this.table);
    if (focused || isWholeWalk) {
      const isMenuOpen = shown.some(({ element }) => isPopup(element) && element.traits.includes("selected"));
      this.isOpen = !focused && !isMenuOpen && table !== undefined && has(windowOf(table).node, "active") && !has(table.node, "disabled");
    }
    if (table && this.isOpen) table.element.unseen ??= "cell-editor";
  }
}
