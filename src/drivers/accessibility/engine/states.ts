import type { State, UiNode } from "../../../core/model/node.ts";
import { firstInside } from "./naming.ts";
import { CHECKABLE, ITEMS, isPopup } from "./roles.ts";
import type { Accessible, Trait } from "./source.ts";

const KEPT: (Trait & State)[] = ["required", "invalid", "default", "label"];

export const isShown = ({ traits }: Accessible): boolean => !traits.includes("hidden");

/** An open menu, or a popover that is modal. GTK 4 does not tell whether one is, but only then does it take the focus. */
export function grabsPointer(element: Accessible): boolean {
  if (!isShown(element) || element.traits.includes("in-page")) return false;
  if (element.role === "panel") return element.traits.includes("modal");
  const isInUse = (part: Accessible): boolean => isShown(part) && (part.role.endsWith("menu item") || part.traits.includes("focused"));
  return isPopup(element) && firstInside(element, isInUse) !== undefined;
}

function isOpen(element: Accessible, role: string): boolean | undefined {
  if (role === "combobox" && !element.traits.includes("expandable"))
    return firstInside(element, (each) => isPopup(each) && isShown(each)) !== undefined;
  if (role === "menuitem" && element.role === "menu") return element.children?.some(isShown) ?? false;
  return element.traits.includes("expandable") ? element.traits.includes("expanded") : undefined;
}

export function statesOf(element: Accessible, editor: Accessible, role: string, parent: UiNode | undefined): State[] {
  const is = (trait: Trait): boolean => element.traits.includes(trait);
  if (is("paints-text")) return ["multiline", "pixels", ...(["disabled", "focused"] as const).filter(is)];
  const open = isOpen(element, role);
  const holdsText = role === "textbox" || role === "spinbutton";
  const surface = role === "window" || role === "dialog";
  const inRadioMenu = role === "option" && element.role !== "list item";
  const states: (State | false)[] = [
    ...KEPT.filter(is),
    is("disabled") && "disabled",
    (CHECKABLE.has(role) || element.role === "toggle button") && (is("mixed") ? "mixed" : is("checked") ? "checked" : "unchecked"),
    ITEMS.has(role) && is("selected") && !inRadioMenu && "selected",
    open !== undefined && (open ? "expanded" : "collapsed"),
    !surface && role !== "text" && (is("focused") || editor.traits.includes("focused")) && "focused",
    editor.traits.includes("editable")
      ? (holdsText || role === "combobox" || role === "cell") && "editable"
      : role === "textbox" && "readonly",
    role === "textbox" && is("multiline") && "multiline",
    element.role === "password text" && "password",
    (role === "row" || (role === "cell" && parent?.role !== "row")) && is("selectable") && "clickable",
    surface && is("modal") && "modal",
    surface && is("active") && "active",
  ];
  return states.filter((state) => state !== false);
}
