import type { AppContext } from "../call/app-context.ts";
import { ABOVE, labelDistance } from "../model/labels.ts";
import { ancestorsOf, has, isCheckable, type UiNode } from "../model/node.ts";
import { foldName } from "../text/names.ts";
import { withRoles } from "./query.ts";

const CONTROLS = ["textbox", "searchbox", "spinbutton", "combobox", "slider", "checkbox", "radio", "switch", "button"];
/** In pixels: how far a control may be from the text before it, and a check box from the text after it. */
const [FARTHEST_AFTER, FARTHEST_BEFORE] = [200, 24];
/** A form's column of labels may be wide, so a field on the same line may be further off. */
const FARTHEST_FIELD = 600;

function distanceBetween(label: UiNode, control: UiNode): number | undefined {
  if (!label.bounds || !control.bounds) return undefined;
  const [after, before] = [labelDistance(label.bounds, control.bounds), labelDistance(control.bounds, label.bounds)];
  if (isCheckable(control) && before !== undefined && before <= FARTHEST_BEFORE) return before;
  const farthest = control.role === "button" || isCheckable(control) ? FARTHEST_AFTER : FARTHEST_FIELD;
  return after !== undefined && (after <= farthest || after >= ABOVE) ? after : undefined;
}

function nearest(nodes: UiNode[], distanceOf: (node: UiNode) => number | undefined): UiNode | undefined {
  return nodes.filter((node) => distanceOf(node) !== undefined).sort((a, b) => (distanceOf(a) ?? 0) - (distanceOf(b) ?? 0))[0];
}

/** The group or region that has this text, heading or link as its caption. */
export function captionedBy(caption: UiNode): UiNode | undefined {
  if (!["text", "heading", "link"].includes(caption.role) || !caption.name) return undefined;
  const holder = ancestorsOf(caption).find(({ role }) => role !== "heading" && role !== "generic");
  return holder && ["group", "region"].includes(holder.role) && foldName(holder.name) === foldName(caption.name) ? holder : undefined;
}

export const announcesField = ({ name }: UiNode): boolean => name.endsWith(":");

/** A form may be laid out as a table, or have headings for labels. */
export const mayBeLabel = (node: UiNode): boolean =>
  node.role === "text" || (["cell", "rowheader", "heading"].includes(node.role) && announcesField(node));

/** A control that has a name is taken only by a text that announces it. Such a text above a check box is the caption of several. */
function takesLabel(control: UiNode, label: UiNode): boolean {
  if (!control.name || control.isNamedByHint) return true;
  if (has(label, "label") && foldName(control.name).includes(foldName(label.name))) return true;
  return announcesField(label) && control.role !== "button" && !(isCheckable(control) && (distanceBetween(label, control) ?? 0) >= ABOVE);
}

/**
 * What a text stands for as a target: the group whose caption it is, or the control beside it.
 * A driver misses such a label where the program has wrapped it in a widget of its own. Any other node stands for itself.
 */
export async function labelledBy(ctx: AppContext, label: UiNode, isLabel = mayBeLabel(label)): Promise<UiNode> {
  const captioned = captionedBy(label);
  if (isLabel && label.role === "rowheader" && label.parent) {
    const [only, rival] = await withRoles(ctx, CONTROLS, { scope: [label.parent], limit: 2 });
    return only && !rival ? only : label;
  }
  if (captioned || !isLabel || !label.name) return captioned ?? label;
  // A label may have a wrapper, and a form may be laid out as a table, with each label in a row of its own.
  const form = ancestorsOf(label).find(({ role }) => !["text", "cell", "row"].includes(role));
  const around = await withRoles(ctx, [...new Set(["text", label.role, ...CONTROLS])], { scope: form && [form] });
  const control = nearest(
    around.filter(({ role, name, key }) => key !== label.key && CONTROLS.includes(role) && (role !== "button" || name)),
    (each) => distanceBetween(label, each),
  );
  if (!control || !takesLabel(control, label)) return label;
  const itsLabel = nearest(
    around.filter(({ role, key }) => key === label.key || !CONTROLS.includes(role)),
    (each) => distanceBetween(each, control),
  );
  // On a page, a check box's text is a node of its own.
  return itsLabel?.key === label.key || (isCheckable(label) && itsLabel?.name === label.name) ? control : label;
}
