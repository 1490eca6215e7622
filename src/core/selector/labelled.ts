import type { AppContext } from "../call/app-context.ts";
import { ABOVE, labelDistance } from "../model/labels.ts";
import { ancestorsOf, isCheckable, type UiNode } from "../model/node.ts";
import { foldName } from "../text/names.ts";
import { withRoles } from "./query.ts";

const CONTROLS = ["textbox", "searchbox", "spinbutton", "combobox", "slider", "checkbox", "radio", "switch", "button"];
/** In pixels: how far a control may be from the text before it, and a check box from the text after it. */
const [FARTHEST_AFTER, FARTHEST_BEFORE] = [200, 24];

function distanceBetween(label: UiNode, control: UiNode): number | undefined {
  if (!label.bounds || !control.bounds) return undefined;
  const [after, before] = [labelDistance(label.bounds, control.bounds), labelDistance(control.bounds, label.bounds)];
  if (isCheckable(control) && before !== undefined && before <= FARTHEST_BEFORE) return before;
  return after !== undefined && (after <= FARTHEST_AFTER || after >= ABOVE) ? after : undefined;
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

/**
 * What a text stands for as a target: the group whose caption it is, or the control beside it. One that has a name needs a text that ends in a colon.
 * A driver misses such a label where the program has wrapped it in a widget of its own. Any other node stands for itself.
 */
export async function labelledBy(ctx: AppContext, label: UiNode): Promise<UiNode> {
  const { parent } = label;
  const captioned = captionedBy(label);
  if (captioned || label.role !== "text" || !label.name) return captioned ?? label;
  const around = await withRoles(ctx, ["text", ...CONTROLS], { scope: parent && [parent] });
  const control = nearest(
    around.filter(({ role, name }) => role !== "text" && (role !== "button" || name)),
    (each) => distanceBetween(label, each),
  );
  const itsLabel =
    control && (!control.name || control.isNamedByTip || (label.name.endsWith(":") && control.role !== "button" && !isCheckable(control)))
      ? nearest(
          around.filter(({ role }) => role === "text"),
          (each) => distanceBetween(each, control),
        )
      : undefined;
  return control && itsLabel?.key === label.key ? control : label;
}
