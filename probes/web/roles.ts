import { isControl, ROLES } from "../../src/core/model/node.ts";
import { ariaOf, tagsWithInternals } from "./aria.ts";
import { isBareGrid } from "./bare-grids.ts";
import { isUnmarkedDialog, MODAL_BOX } from "./dialogs.ts";
import { childrenOf, closest, elementsIn, isEditor, isFrame, listensToPointer, parentOf } from "./dom.ts";
import {
  CALLED_SELECT,
  DRAWN_SELECTS,
  dropDownIn,
  isCalledSelect,
  isInDrawnSelect,
  isOwnOption,
  isPickerButton,
  selectBehind,
} from "./drawn-selects.ts";
import { isBlankLink, isDropDown, isPage, isUnseenPicker, styleOf } from "./geometry.ts";
import { memo } from "./memo.ts";
import { isInline, rawText, squeeze } from "./text.ts";
import { virtualIn } from "./virtual.ts";
import { BESIDE_LISTBOX, isDrawnOption } from "./widgets.ts";

const table = (entries: Record<string, string>): Map<string, string> =>
  new Map(Object.entries(entries).flatMap(([role, names]) => names.split(" ").map((name) => [name, role] as const)));

const BY_TAG = table({
  article: "article",
  blockquote: "blockquote",
  button: "button summary",
  complementary: "aside",
  dialog: "dialog",
  document: "iframe frame",
  figure: "figure",
  form: "form",
  group: "fieldset details optgroup",
  heading: "h1 h2 h3 h4 h5 h6",
  img: "img canvas video",
  list: "ul ol menu",
  listitem: "li",
  main: "main",
  meter: "meter",
  navigation: "nav",
  option: "option",
  progressbar: "progress",
  search: "search",
  separator: "hr",
  status: "output",
  textbox: "textarea",
});

const BY_TYPE = table({
  button: "button submit reset image file",
  checkbox: "checkbox",
  radio: "radio",
  searchbox: "search",
  slider: "range",
  spinbutton: "number",
});

const CONTROLS = "a[href],button,input,select,textarea,summary,[role=button],[role=link],[role=checkbox],[role=switch],[onclick]";

const AFTER_CHECK_BOX = "[type=checkbox] + label,[type=radio] + label";
const IN_MENU = "[role=menu] > *,[role=menubar] > *";

/** Roles that an element can get from its place or its content, whatever its tag. */
const UNMARKED = ["generic", "text", "list", "listitem"];
const OTHER_TAGS = table({
  table: "table",
  row: "tr",
  link: "a area",
  img: "svg",
  region: "section",
  banner: "header",
  contentinfo: "footer",
});

/** CSS for every element that may have one of these roles, and for frames. Nothing where any element may. */
export function carriersOf(roles: string[]): string | undefined {
  if (roles.some((role) => UNMARKED.includes(role))) return undefined;
  const tags = [...BY_TAG, ...OTHER_TAGS].filter(([, role]) => roles.includes(role)).map(([tag]) => tag);
  const cells = roles.some((role) => /cell|header/.test(role)) ? ["td", "th"] : [];
  const drawn = roles.includes("option") || roles.includes("listbox") ? [BESIDE_LISTBOX, `${CALLED_SELECT} div`, "li"] : [];
  const selects = roles.includes("combobox") ? [DRAWN_SELECTS] : [];
  const items = roles.includes("menuitem") ? [IN_MENU] : [];
  const boxes = roles.includes("dialog") ? [MODAL_BOX] : [];
  const grids = roles.includes("group") ? ["div"] : [];
  return [
    ...tags,
    ...cells,
    ...drawn,
    ...selects,
    ...items,
    ...boxes,
    ...grids,
    ...tagsWithInternals,
    "[role]",
    "[contenteditable]",
    "input",
    "select",
    "iframe",
    "frame",
  ].join();
}

function hasHeaders({ tHead, caption, rows }: HTMLTableElement): boolean {
  const first = [...(rows[0]?.cells ?? [])];
  return Boolean(tHead ?? caption) || (rows.length > 1 && first.length > 1 && first.every(({ localName }) => localName === "th"));
}

/** One with no headers that holds other tables, or that has one row and lays out a page or a cell of a table with headers. */
const isForLayout = memo((table: Element): boolean => {
  if (!(table instanceof HTMLTableElement)) return false;
  if (table.hasAttribute("role")) return /^(presentation|none)$/.test(table.getAttribute("role") ?? "");
  if (hasHeaders(table)) return false;
  const isInData = (): boolean => closest(parentOf(table), (each) => each instanceof HTMLTableElement && hasHeaders(each)) !== undefined;
  return table.querySelector("table") !== null || (table.rows.length === 1 && (table.querySelector("h1,fieldset") !== null || isInData()));
});

/** A virtual list may call the holder of all its items a row. */
function holdsAllRows(row: Element): boolean {
  const first = row.parentElement?.childElementCount === 1 ? row.firstElementChild : null;
  return first !== null && styleOf(first).position === "absolute" && !row.querySelector(":scope > [role],[role$=cell],td");
}

function tableRole(element: Element): string {
  const { localName, parentElement } = element;
  const isCell = localName === "td" || localName === "th";
  if (isCell && parentElement ? declaredRole(parentElement) === "generic" : isForLayout(element.closest("table") ?? element))
    return "generic";
  if (localName === "table") return "table";
  if (localName === "tr") return "row";
  if (localName === "td") return "cell";
  const headsColumn = parentElement?.parentElement?.localName === "thead" || !parentElement?.querySelector("td");
  return headsColumn ? "columnheader" : "rowheader";
}

const declaredRole = memo((element: Element): string => {
  const written = ariaOf(element, "role")
    ?.split(" ")
    .find((role) => ROLES.has(role));
  // The box that shows the choice may be given the role of its list.
  if (written === "listbox" && (element.matches("[aria-expanded][aria-haspopup]:not([aria-haspopup=false])") || dropDownIn(element)))
    return "combobox";
  if (written === "row" && holdsAllRows(element)) return "rowgroup";
  if (written && written !== "text" && written !== "window") return written;
  const tag = element.localName;
  if (tag === "td" || tag === "tr" || tag === "th" || tag === "table") return tableRole(element);
  if (element instanceof HTMLInputElement)
    return BY_TYPE.get(element.type) ?? (element.list || isUnseenPicker(element) ? "combobox" : "textbox");
  if (tag === "select") return isDropDown(element) ? "combobox" : "listbox";
  if (tag === "a" || tag === "area") return element.hasAttribute("href") ? "link" : "generic";
  if (isEditor(element) && element !== document.documentElement) return "textbox";
  if (/^(presentation|none)$/.test(element.getAttribute("role") ?? "") && tag !== "button" && !isFrame(element)) return "generic";
  if (tag === "svg") return element.hasAttribute("aria-label") || element.querySelector(":scope > title") ? "img" : "generic";
  // The outline of a field, with a notch for its label.
  if (tag === "fieldset" && element.getAttribute("aria-hidden") === "true" && !element.querySelector(CONTROLS)) return "generic";
  if (tag === "section") return element.hasAttribute("aria-label") || element.hasAttribute("aria-labelledby") ? "region" : "generic";
  if ((tag === "header" || tag === "footer") && !element.closest("article,aside,main,nav,section,dialog,[role]"))
    return tag === "header" ? "banner" : "contentinfo";
  return BY_TAG.get(tag) ?? "generic";
});

/** One of several like blocks, each with text and controls of its own: a row in all but name. */
function isRepeated(element: Element): boolean {
  const isLike = (other: Element | null | undefined): boolean =>
    other?.localName === element.localName &&
    other.classList[0] === element.classList[0] &&
    other.childElementCount === element.childElementCount;
  const [before, after] = [element.previousElementSibling, element.nextElementSibling];
  const likes = [before, after, before?.previousElementSibling, after?.nextElementSibling].filter(isLike).length;
  if (likes < (element.classList.length > 0 ? 1 : 2) || element.getElementsByTagName("*").length > 60) return false;
  const controls = [...element.querySelectorAll(`${CONTROLS},label,[role=combobox]`)];
  const lengthOf = (each: Element): number => each.textContent?.replace(/\s/g, "").length ?? 0;
  return controls.length > 0 && lengthOf(element) > controls.reduce((sum, control) => sum + lengthOf(control), 0);
}

/** An entry of a menu that has no role, but takes the focus or has a submenu. One that only wraps its real item is none. */
function isBareMenuItem(element: Element): boolean {
  if (!element.parentElement?.hasAttribute("role") || element.hasAttribute("role") || !element.matches(IN_MENU)) return false;
  const submenu = element.querySelector("ul,[role=menu]");
  const control = element.querySelector(`${CONTROLS},[role^=menuitem]`);
  return (submenu !== null || element.matches("[aria-haspopup],[tabindex]")) && (!control || submenu?.contains(control) === true);
}

/** An item stays one when it unfolds or its siblings go, or the refs in it would turn stale. */
const items = new WeakSet<Element>();

/** The role that an element has by its markup or its place. Plain text is still `generic` here. */
export const roleOf = memo((element: Element): string => {
  const role = declaredRole(element);
  if ((role === "generic" || role === "listitem") && isBareMenuItem(element)) return "menuitem";
  if (role === "listitem" && isInDrawnSelect(element)) return "option";
  if ((role === "listitem" || (role === "generic" && element.localName === "div")) && isOwnOption(element)) return "option";
  if (role === "generic" ? selectBehind(element) || isCalledSelect(element) : role === "button" && isPickerButton(element))
    return "combobox";
  if (role !== "generic" || element.localName !== "div") return role;
  if (isUnmarkedDialog(element)) return "dialog";
  if (isDrawnOption(element)) return "option";
  if (element.firstElementChild && isDrawnOption(element.firstElementChild)) return "listbox";
  if (isBareGrid(element)) return "group";
  const isBare = (holder: Element): boolean => virtualIn(holder) !== undefined && !holder.querySelector(":scope > [role]");
  if (isBare(element)) return "list";
  const parent = element.parentElement;
  if ((parent && isBare(parent) && element.textContent?.trim()) || isRepeated(element)) items.add(element);
  return items.has(element) ? "listitem" : role;
});

export function hasControlRole(element: Element): boolean {
  return isControl({ key: "", name: "", role: roleOf(element), states: [] }) && !isBlankLink(element);
}

/** It is only a part of a control, or a frame round one. */
function servesControl(element: Element): boolean {
  const outer = closest(parentOf(element), (each) => roleOf(each) !== "generic");
  if (outer && hasControlRole(outer) && roleOf(outer) !== "treeitem") return true;
  const controlsIn = (holder: Element): Element[] =>
    elementsIn(holder).flatMap((child) => (hasControlRole(child) ? [child] : controlsIn(child)));
  const controls = roleOf(element) === "generic" ? controlsIn(element) : [];
  return (
    controls.length > 0 && squeeze(rawText(element)).length <= controls.reduce((length, control) => length + rawText(control).length, 0)
  );
}

/** It takes clicks although its role does not say so. */
export const isClickable = memo((element: Element): boolean => {
  if (hasControlRole(element) || isPage(element) || isBlankLink(element)) return false;
  if (element instanceof HTMLLabelElement && (element.control || element.matches(AFTER_CHECK_BOX))) return false;
  const parent = parentOf(element);
  // An icon with a listener or an anchor of its own does another thing than what is around it, whose cursor it inherits.
  const isOwnIcon = (element.localName === "a" || (listensToPointer(element) && !element.firstElementChild)) && !rawText(element).trim();
  if (styleOf(element).cursor === "pointer")
    return (!parent || styleOf(parent).cursor !== "pointer" || isOwnIcon) && !servesControl(element);
  if (element.getAttribute("draggable") === "true") return true;
  if (!listensToPointer(element) || roleOf(element) === "row") return listensToPointer(element);
  // A listener on a container serves what is inside it, and one on an empty box belongs to a backdrop or a handle.
  const isLeaf = !holdsControls(element) && element.getElementsByTagName("*").length < 20;
  const showsSomething = element.localName !== "div" || element.hasChildNodes() || element.matches("[id],[title],[aria-label],[onclick]");
  return isLeaf && showsSomething && !servesControl(element);
});

export const takesInput = (element: Element): boolean => hasControlRole(element) || isClickable(element);

export const holdsControls = memo((element: Element): boolean =>
  elementsIn(element).some((child) => takesInput(child) || isFrame(child) || holdsControls(child)),
);

/** It has no role, and holds nothing but text that runs on. */
export const isTextual = memo(
  (element: Element): boolean =>
    roleOf(element) === "generic" && childrenOf(element).every((child) => child instanceof Text || runsOn(child)),
);

/** It is a part of the text around it, as a word in bold is. */
export function runsOn(element: Element): boolean {
  return element.localName !== "label" && isInline(element) && !isClickable(element) && isTextual(element);
}

export function controlAround(element: Element | undefined): Element | undefined {
  return closest(element, takesInput);
}
