import type { Presenter } from "../format/presenter.ts";
import type { AccessibilityFinding } from "../model/capabilities.ts";
import { flatten, has, isControl, isDialog, type UiNode } from "../model/node.ts";

const NAMELESS_BY_NATURE = ["scrollbar", "row", "generic", "listitem", "cell", "gridcell", "text"];

const RULES: (Omit<AccessibilityFinding, "elements"> & { breaks(node: UiNode): boolean })[] = [
  {
    rule: "unnamed-control",
    impact: "serious",
    summary: "A control has no name for a screen reader to say.",
    breaks: (node) => isControl(node) && !node.name && !node.textGrid && !NAMELESS_BY_NATURE.includes(node.role),
  },
  { rule: "unnamed-dialog", impact: "moderate", summary: "A dialog has no title.", breaks: (node) => isDialog(node) && !node.name },
  {
    rule: "control-without-role",
    impact: "moderate",
    summary: "An element takes clicks but does not say that it is a control.",
    breaks: (node) => node.role === "generic" && has(node, "clickable"),
  },
];

/** The accessibility faults that show in any toolkit's tree. */
export function auditTree(nodes: UiNode[], show: Presenter): AccessibilityFinding[] {
  const all = flatten(nodes);
  const words = (node: UiNode): string =>
    [show.placed(node), node.id && `id=${show.text(node.id)}`, node.class && `class=${show.text(node.class)}`].filter(Boolean).join(" ");
  return RULES.map(({ breaks, ...rule }) => ({ ...rule, elements: all.filter(breaks).slice(0, 20).map(words) })).filter(
    ({ elements }) => elements.length > 0,
  );
}
