import { labelDistance, readsAsLabel } from "../../src/core/model/labels.ts";
import { accessibleName } from "./accessible-name.ts";
import { closest, elementsIn, isEditor, isFrame } from "./dom.ts";
import { isPickerButton, pickerLabelOf, selectBehind } from "./drawn-selects.ts";
import { boxOf, intersection, isEmpty, rectAround, rectOf } from "./geometry.ts";
import { memo } from "./memo.ts";
import { holdsControls, isClickable, roleOf, takesInput } from "./roles.ts";
import { segmentsOf } from "./segments.ts";
import { blocksOf, fieldText, shownText, squeeze } from "./text.ts";
import { isHidden } from "./visibility.ts";

const words = (text: string): Set<string> => new Set(text.split(" "));
export const NAMED_BY_CONTENT = words(
  "button cell checkbox columnheader gridcell heading link menuitem menuitemcheckbox menuitemradio option radio rowheader switch tab tooltip treeitem",
);
export const CELLS = words("cell columnheader gridcell rowheader");
export const FIELDS = words("checkbox combobox listbox radio searchbox slider spinbutton switch textbox");
const PLACEHOLDERS = ["placeholder", "aria-placeholder", "data-placeholder"];
/** A tooltip library takes the title away, so that the browser does not show it too. */
const MOVED_TITLES = ["data-original-title", "data-bs-original-title", "data-bs-title"];
const WRAPPER_TIPS = ["title", "aria-label", "data-title", "data-tooltip", "data-tip", ...MOVED_TITLES];
const STYLING = "b,i,u,em,strong,small,font,tt,nobr";
const NESTED = words("group list menu tree");

const isLabelled = (element: Element): boolean => element.hasAttribute("aria-label") || element.hasAttribute("aria-labelledby");

/** The pieces of an item's own text, without the items under it. */
export const piecesOf = memo((item: Element): string[] =>
  blocksOf(item, { leaveOut: (inner) => NESTED.has(roleOf(inner)) })
    .slice(0, 12)
    .map((piece) => squeeze(piece).slice(0, 300)),
);

function isSpareLabel(node: Node): boolean {
  if (node instanceof HTMLLabelElement) return !node.control || isHidden(node.control);
  const inner = node instanceof Element && node.childElementCount === 1 ? node.firstElementChild : null;
  return inner !== null && isSpareLabel(inner);
}

/** A link to help may stand between a label and its field, or be the label and have the colon after it. */
function labelPast(between: Node, isSilent: (node: Node) => boolean): string | undefined {
  let before = between.previousSibling;
  while (before && isSilent(before)) before = before.previousSibling;
  if (!(before instanceof Element)) return undefined;
  const isLabel =
    between instanceof HTMLAnchorElement
      ? isSpareLabel(before)
      : between.textContent?.trim() === ":" && before instanceof HTMLAnchorElement;
  return isLabel && readsAsLabel(shownText(before)) ? shownText(before) : undefined;
}

/** A label's `for` does nothing for an editor or its wrapper, but still says what is meant. */
function labelForEditor(editor: Element): string {
  const root = editor.getRootNode() as ParentNode;
  const labelOf = ({ id }: Element): Element | null => (id ? root.querySelector(`label[for="${CSS.escape(id)}"]`) : null);
  const labelled = isEditor(editor) ? closest(editor, (each) => labelOf(each) !== null) : undefined;
  const label = labelled?.querySelector("[contenteditable]") === editor || labelled === editor ? labelOf(labelled) : null;
  return label ? shownText(label) : isEditor(editor) ? spareLabelAbove(editor) : "";
}

/** A tool bar may stand between an editor and its label, whose `for` leads nowhere. */
function spareLabelAbove(editor: Element): string {
  const holder = closest(editor, (each) => each.querySelector("label") !== null);
  const [label, other] = holder?.querySelectorAll("label") ?? [];
  const isAlone =
    holder?.querySelectorAll("[contenteditable]:not([contenteditable=false]),textarea,select,input:not([type=hidden])").length === 1;
  return label?.htmlFor && !label.control && !other && isAlone && rectOf(label).top < rectOf(editor).top ? shownText(label) : "";
}

/** The tool tip of a wrapper that holds only this control. */
export function wrapperTipOf({ parentElement: wrapper }: Element): string {
  const tips = wrapper?.childElementCount === 1 && roleOf(wrapper) === "generic" && !wrapper.textContent?.trim() ? WRAPPER_TIPS : [];
  return squeeze(tips.map((name) => wrapper?.getAttribute(name)).find(Boolean) ?? "");
}

/** A custom element that takes part in forms tells nobody of its labels. They also name the one field in its shadow tree. */
function labelOfHost(field: Element): string {
  const root = field.getRootNode();
  const isOnlyField = root instanceof ShadowRoot && root.querySelectorAll("input,select,textarea,button").length <= 1;
  const host = field.localName.includes("-") ? field : isOnlyField ? root.host : undefined;
  const labels = host ? (host.getRootNode() as ParentNode).querySelectorAll("label") : [];
  const label = [...labels].find(({ control }) => control === host);
  return label ? squeeze(blocksOf(label, { leaveOut: (inner) => inner === host }).join(" ")) : "";
}

const lettersOf = (text: string | null): string => (text ?? "").toLowerCase().replace(/\P{L}/gu, "");

/** The text right after a field or its cell, if the field's id or name says the same, as in `<select id="rows"> rows`. */
function textAfter(field: Element): string {
  const cell = field.parentElement?.matches("td") && !field.parentElement.textContent?.trim() ? field.parentElement : undefined;
  const next = cell ? cell.nextElementSibling : field.nextSibling instanceof Text ? field.nextSibling : undefined;
  const text = takesInput(field) ? squeeze(next?.textContent ?? "") : "";
  const isOwn = lettersOf(text) && ["id", "name"].some((name) => lettersOf(field.getAttribute(name)) === lettersOf(text));
  return isOwn && !text.endsWith(":") ? text : "";
}

function namesFieldBefore(text: Node): boolean {
  const before = text instanceof HTMLTableCellElement ? text.previousElementSibling?.lastElementChild : text.previousSibling;
  return before instanceof Element && textAfter(before) !== "";
}

const isHelpLink = (element: Element): boolean => element.localName === "a" && (isHidden(element) || !readsAsLabel(shownText(element)));

const holdsMoreThanHelp = (element: Element): boolean =>
  elementsIn(element).some((part) => !isHelpLink(part) && (takesInput(part) || isFrame(part) || holdsMoreThanHelp(part)));

/** A label holds no control, other than a link to help that has no words. */
function labelTextOf(holder: Element): string {
  if (!holdsControls(holder)) return shownText(holder);
  return holdsMoreThanHelp(holder) ? "" : squeeze(blocksOf(holder, { leaveOut: isHelpLink }).join(" "));
}

/** The text beside a field that has no label of its own. From further off than its parent, only a label that names nothing else counts. */
function textBeside(field: Element, role: string): string {
  const follows = role === "checkbox" || role === "radio" || role === "switch";
  const next = (node: Node): Node | null => (follows ? node.nextSibling : node.previousSibling);
  const isSilent = (node: Node): boolean =>
    node instanceof Element
      ? node.matches("[type=hidden],[aria-live],[aria-hidden=true]:not(label)") ||
        !(node.textContent?.trim() || takesInput(node)) ||
        (isHidden(node) && !isHidden(field))
      : node instanceof Comment || !node.textContent?.trim();
  let from: Node | null = boxOf(field) ?? field;
  while (from?.parentElement?.matches(STYLING) && !from.parentElement.textContent?.trim() && from.parentElement.childElementCount === 1)
    from = from.parentElement;
  for (let step = 0; from && step < 6; step++, from = from.parentNode) {
    // The next header is that of another column.
    if (from instanceof Element && roleOf(from) === "columnheader") return "";
    let beside = next(from);
    while (beside && isSilent(beside)) beside = next(beside);
    if (!beside) continue;
    if (!follows && namesFieldBefore(beside)) return "";
    const named = follows || step > 0 ? undefined : labelPast(beside, isSilent);
    if (named) return named;
    if (step >= 2 && !isSpareLabel(beside)) return "";
    if (beside instanceof Element && (roleOf(beside) === "heading" || (takesInput(beside) && beside.localName !== "label"))) return "";
    const text = beside instanceof Element ? labelTextOf(beside) : squeeze(beside.textContent ?? "");
    const [place, box] = [rectAround(beside, beside), rectOf(from instanceof Element ? from : field)];
    // A label may also float over its field, or end in a colon before a line that wrapped. What is not drawn has no place to judge by.
    const isPlaced =
      follows || isEmpty(box) || text.endsWith(":") || !isEmpty(intersection(place, box)) || labelDistance(place, box) !== undefined;
    return readsAsLabel(text) && isPlaced ? text : "";
  }
  return "";
}

function computedName(element: Element, takesContent = NAMED_BY_CONTENT.has(roleOf(element))): string {
  // An icon font draws with characters that mean nothing.
  return squeeze(accessibleName(element, takesContent).replace(/\p{Co}/gu, ""));
}

/** What a cell shows, which is what a row is read as, whatever the cell is called. */
export const cellText = (cell: Element | undefined): string =>
  cell ? shownText(cell) || squeeze(cell.getAttribute("aria-label") ?? "") : "";

function isLabelledByItself(box: Element, role: string): boolean {
  const ids = role === "combobox" || box.getAttribute("aria-haspopup") === "listbox" ? box.getAttribute("aria-labelledby") : null;
  return Boolean(ids && box.textContent && [box, ...box.querySelectorAll("[id]")].some(({ id }) => id && ids.split(" ").includes(id)));
}

/** A name that held the value would change with each choice. */
function nameBesideValue(box: Element): string {
  const [whole, value] = [computedName(box), shownText(box)];
  const rest = whole.startsWith(value) ? whole.slice(value.length) : whole.endsWith(value) ? whole.slice(0, -value.length) : whole;
  return rest.trim() || textBeside(box, "combobox") || whole;
}

export const nameOf = memo((element: Element): string => {
  const role = roleOf(element);
  const attribute = (name: string): string => squeeze(element.getAttribute(name) ?? "");
  // A cell may be labelled by the header of its column.
  if (CELLS.has(role) && !element.hasAttribute("aria-label")) return shownText(element) || computedName(element);
  if (role === "treeitem" && !isLabelled(element)) return piecesOf(element).join(" ") || computedName(element);
  if (element instanceof HTMLOptionElement && !isLabelled(element)) return squeeze(element.label);
  const behind = role === "combobox" ? selectBehind(element) : undefined;
  if (behind) return nameOf(behind);
  if (role === "combobox" && isPickerButton(element)) return pickerLabelOf(element) || computedName(element);
  if (isLabelledByItself(element, role)) return nameBesideValue(element);
  if (element instanceof HTMLInputElement || FIELDS.has(role)) {
    const isButton = role === "button";
    return (
      (element.localName.includes("-") && !isLabelled(element) ? labelOfHost(element) : "") ||
      computedName(element) ||
      PLACEHOLDERS.map(attribute).find(Boolean) ||
      (isButton ? fieldText(element) : labelForEditor(element) || labelOfHost(element) || textBeside(element, role) || textAfter(element))
    );
  }
  if (NAMED_BY_CONTENT.has(role))
    return (
      computedName(element) ||
      shownText(element) ||
      (["title", ...MOVED_TITLES].map(attribute).find(Boolean) ?? (role === "button" ? wrapperTipOf(element) : ""))
    );
  if (role === "generic") {
    if (element.hasAttribute("aria-labelledby") && isClickable(element)) return computedName(element, true);
    if (!isClickable(element)) return attribute("aria-label");
    const pictured = element.querySelector("img[alt]")?.getAttribute("alt") ?? "";
    return attribute("aria-label") || shownText(element).slice(0, 500) || attribute("title") || squeeze(pictured);
  }
  // The label of a field in segments may belong to the input that carries its value to the form.
  const carrier = segmentsOf(element).length > 0 && !isLabelled(element) ? element.querySelector("input") : null;
  if (carrier) return computedName(carrier);
  const mayBeNamed =
    isLabelled(element) ||
    element.hasAttribute("title") ||
    /^(img|svg|figure|table|fieldset|optgroup|output|progress|meter)$/.test(element.localName);
  const heading = role.endsWith("dialog") ? element.querySelector("h1,h2,h3,h4,h5,h6,[role=heading]") : null;
  return (mayBeNamed ? computedName(element) : "") || (heading ? shownText(heading) : "");
});

/** What an unnamed button seems to picture, from its icon's class or file. */
export function iconOf(element: Element): string | undefined {
  const clues = [...element.querySelectorAll("*"), element]
    .slice(0, 8)
    .flatMap((each) => ["data-icon", "href", "xlink:href", "src", "class"].map((name) => each.getAttribute(name) ?? ""));
  const named = clues.map((clue) =>
    /(?:\b(?:icon|fa|bi|mdi|lucide|glyphicon|octicon)[-_]|#)(?!solid|regular|button)([a-z][\w-]+)|([a-z][\w-]+)\.(?:svg|png|gif|webp)/i.exec(
      clue,
    ),
  );
  const [, byClass, byFile] = named.find(Boolean) ?? [];
  return byClass ?? byFile ?? element.classList[0];
}
