// The states that a page marks by a class or a data attribute, and leaves out of its ARIA.
import { childrenOf } from "./dom.ts";
import { isPage, styleOf, takesPointer } from "./geometry.ts";
import { shownText } from "./text.ts";

const SELECTED_BY_DATA = "[data-selected=true],[data-state=active],[data-state=selected]";
/** On anything else, `active` may only mean that the pointer or the keys are at it. */
const ACTIVE: Record<string, string> = {
  tab: ".active,[data-active=true]",
  button: ".active,[data-active=true]",
  link: "[data-active=true],nav .active,[role=navigation] .active,.menu > .active,li.active,li:not([role]) > .active",
  generic: "li.active,a.active",
};

/** A modifier or a state, in the ways that component libraries write those. */
const ACTIVE_STATE = /^is-active$|^isActive(-|_|$)|^(?!.*:).*--active$|pagination.*-active$/;
const ACTIVE_TAB = /^(?!.*(:|not-)).*[-_]active$/;

/** Its parent, where that shows nothing else. */
function wrapperOf(control: Element): Element | undefined {
  const parent = control.parentElement;
  if (!parent || isPage(parent) || parent.childElementCount > 3) return undefined;
  const isShown = (node: Element | Text): boolean =>
    node instanceof Text ? node.data.trim() !== "" : node.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  return childrenOf(parent).some((each) => each !== control && isShown(each)) ? undefined : parent;
}

function isMarkedSelected(element: Element, active: string | undefined): boolean {
  if (!element.hasAttributes()) return false;
  return (
    element.matches(active ? `${SELECTED_BY_DATA},${active}` : SELECTED_BY_DATA) ||
    [...element.classList].some(
      (name) => /(^|[_-])(selected|current|tab[_-]+(active|pressed))$/.test(name) && !/(not|un)-(selected|current)$/.test(name),
    )
  );
}

/** The one box in an item, which may carry its marks. */
function faceOf(item: Element): Element | undefined {
  const face = item.childElementCount === 1 && item.hasAttribute("role") ? item.firstElementChild : null;
  return face?.matches("div:not([role]),[role=none],[role=presentation]") && face.textContent === item.textContent ? face : undefined;
}

/** For an item that has no `aria-selected`. */
export function isSelectedByMark(item: Element, role: string): boolean {
  if (role === "tab" && (item.querySelector(":scope > a.active") || [...item.classList].some((name) => ACTIVE_TAB.test(name)))) return true;
  if (role === "option" || role === "row" || role === "treeitem" || role === "tab") return isMarkedSelected(item, ACTIVE[role]);
  // The class of such a control only repeats the state that it tells.
  if (role !== "listitem" && item.matches("[aria-pressed],[aria-expanded]")) return false;
  if ([...item.classList].some((name) => ACTIVE_STATE.test(name))) return true;
  if (role === "listitem" || role === "menuitem") return [item, faceOf(item)].some((each) => each && isMarkedSelected(each, undefined));
  const parent = item.parentElement;
  // A parent that is an item itself has the state already.
  const mayWrap = parent?.matches(":not([role]):not(td):not(th)") && isMarkedSelected(parent, role === "button" ? undefined : ACTIVE[role]);
  return isMarkedSelected(item, ACTIVE[role]) || (mayWrap === true && wrapperOf(item) !== undefined);
}

const DISABLED_CLASS = /^(?!.*(:|not-))(.*[-_])?disabled$/i;

function looksGreyed(element: Element): boolean {
  const { opacity, cursor, color } = styleOf(element);
  const isPale = opacity !== "1" || /^rgb\((1\d\d), \1, \1\)$/.test(color);
  // A class such as `sound-disabled` may be a switch's setting.
  const mayBeSetting = cursor === "pointer" && !element.classList.contains("disabled");
  return !takesPointer(element) || cursor === "not-allowed" || (isPale && !mayBeSetting);
}

function markedAround(element: Element | null): Element | undefined {
  const marked = element?.closest("[class*=disabled]");
  if (!marked || isPage(marked)) return undefined;
  return [...marked.classList].some((name) => DISABLED_CLASS.test(name)) ? marked : markedAround(marked.parentElement);
}

/** A control may be switched off only by a class. On a row or a panel such a class means something else, unless it keeps the pointer away. */
export function isGreyedByClass(element: Element): boolean {
  const face = faceOf(element);
  const marked = markedAround(face ?? element);
  if (!marked) return false;
  const isWrapper =
    marked === element ||
    marked === face ||
    wrapperOf(element) === marked ||
    (shownText(element) !== "" && shownText(marked) === shownText(element));
  return isWrapper ? [marked, element].some(looksGreyed) : ![marked, element].some(takesPointer);
}
