import type { AppContext } from "../call/app-context.ts";
import type { Presenter } from "../format/presenter.ts";
import type { AccessibilityFinding } from "../model/capabilities.ts";
import { ancestorsOf, flatten, has, isControl, isDialog, type UiNode } from "../model/node.ts";
import { LAYOUT_RULES, layoutFaults } from "./layout-audit.ts";

const NAMELESS_BY_NATURE = ["scrollbar", "separator", "row", "generic", "listitem", "cell", "gridcell", "text"];

/** The list of a combo box goes by the name of that. */
const isPopupList = ({ role, parent }: UiNode): boolean => role === "listbox" && (parent?.role === "combobox" || parent?.role === "menu");

const RULES: (Omit<AccessibilityFinding, "elements"> & { breaks(node: UiNode): boolean })[] = [
  {
    rule: "unnamed-control",
    impact: "serious",
    summary: "A control has no name for a screen reader to say.",
    breaks: (node) => isControl(node) && !node.name && !node.textGrid && !NAMELESS_BY_NATURE.includes(node.role) && !isPopupList(node),
  },
  { rule: "unnamed-dialog", impact: "moderate", summary: "A dialog has no title.", breaks: (node) => isDialog(node) && !node.name },
  {
    rule: "control-without-role",
    impact: "moderate",
    summary: "An element takes clicks but does not say that it is a control.",
    breaks: (node) => node.role === "generic" && has(node, "clickable"),
  },
];

function elementWords(node: UiNode, show: Presenter): string {
  return [show.placed(node), node.id && `id=${show.text(node.id)}`, node.class && `class=${show.text(node.class)}`]
    .filter(Boolean)
    .join(" ");
}

/** The accessibility faults that show in any toolkit's tree. */
export function auditTree(nodes: UiNode[], show: Presenter): AccessibilityFinding[] {
  const all = flatten(nodes);
  const words = (node: UiNode): string => elementWords(node, show);
  return RULES.map(({ breaks, ...rule }) => ({ ...rule, elements: all.filter(breaks).slice(0, 20).map(words) })).filter(
    ({ elements }) => elements.length > 0,
  );
}

export interface AuditFinding {
  rule: string;
  summary: string;
  elements: string[];
}

export const AUDIT_RULES: string[] = [...Object.keys(LAYOUT_RULES), ...RULES.map(({ rule }) => rule)];

/** A driver's own rules that only repeat `unnamed-control`. */
const REPEATING = /^(button-name|input-button-name|select-name|label)$/;
const MOST_ELEMENTS = 20;

/** The layout and accessibility faults of the screen, or of what is under `root`. Those of the `ignored` nodes are left out. */
export async function auditScreen(ctx: AppContext, root: UiNode | undefined, ignored: UiNode[] = []): Promise<AuditFinding[]> {
  const tree = await ctx.ask((driver) => driver.tree({ root, hidden: false, maxNodes: 3000, maxRows: 30 }));
  const isUnder = (node: UiNode, tops: UiNode[]): boolean =>
    [node, ...ancestorsOf(node)].some(({ key }) => tops.some((top) => top.key === key));
  const counts = (nodes: UiNode[]): boolean => nodes.every((node) => (!root || isUnder(node, [root])) && !isUnder(node, ignored));
  const layout = await layoutFaults(ctx, tree);
  const all = flatten(tree.nodes);
  const cases = [
    ...Object.entries(layout).map(([rule, faults]) => ({ rule, summary: String(Reflect.get(LAYOUT_RULES, rule)), faults })),
    ...RULES.map(({ rule, summary, breaks }) => ({ rule, summary, faults: all.filter(breaks).map((node) => [node]) })),
  ];
  const findings = cases.map(({ faults, ...rule }) => ({
    ...rule,
    elements: faults
      .filter(counts)
      .slice(0, MOST_ELEMENTS)
      .map((nodes) => nodes.map((node) => elementWords(node, ctx.show.withoutRefs)).join(" and ")),
  }));
  // The driver's rules cover the whole page, and the lesser ones are matters of judgement.
  const own = root
    ? []
    : ((await ctx.ask(async (driver) => driver.audit?.(true), 15_000)) ?? []).filter(({ rule }) => !REPEATING.test(rule));
  return [...findings, ...own.map(({ impact, ...finding }) => finding)].filter(({ elements }) => elements.length > 0);
}
