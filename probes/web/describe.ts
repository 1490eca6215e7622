import { has, isControl, type UiNode } from "../../src/core/model/node.ts";
import { collectionOf } from "./collections.ts";
import { slotsOf } from "./columns.ts";
import { isCovered } from "./cover.ts";
import { cssMessageOf } from "./css-content.ts";
import { childrenOf, isFrame, parentOf, referencedBy } from "./dom.ts";
import { isCalledSelect, isPickerButton } from "./drawn-selects.ts";
import { codeEditorOf } from "./editors.ts";
import {
  drawnElementOf,
  isClosedDetails,
  isDropDown,
  isOffscreen,
  isWithheld,
  openSelectOf,
  rectAround,
  rectOf,
  rounded,
  styleOf,
} from "./geometry.ts";
import { keyOf } from "./keys.ts";
import { cellText, iconOf, NAMED_BY_CONTENT, nameOf, piecesOf, wrapperTipOf } from "./names.ts";
import type { PageNode } from "./protocol.ts";
import { holdsControls, isClickable, isTextual, roleOf, runsOn, takesInput } from "./roles.ts";
import { isoValue, segmentsOf } from "./segments.ts";
import { currentValue, namesControl, statesOf } from "./states.ts";
import { blocksOf, shownText, textOfRun } from "./text.ts";
import { isHidden, opacityOf, revealerOf } from "./visibility.ts";
import { drawnChoices, expanderOf } from "./widgets.ts";

/** Text that runs on between the other things in an element. */
export type TextRun = (Element | Text)[];

export const ID_ATTRIBUTES = ["data-testid", "data-test-id", "data-test", "data-cy", "id"];

export function idOf(element: Element): string | undefined {
  for (const name of ID_ATTRIBUTES) {
    const id = element.getAttribute(name);
    if (id) return id;
  }
  return undefined;
}

export const classOf = (element: Element): string => [element.localName, ...element.classList].join(".");

/** The children of an element, with what runs on gathered into runs. */
export function partsOf(element: Element): (Element | TextRun)[] {
  const parts: (Element | TextRun)[] = [];
  let run: TextRun | undefined;
  for (const child of childrenOf(element)) {
    if (child instanceof Element && !runsOn(child)) {
      parts.push(child);
      run = undefined;
    } else if (run) run.push(child);
    else if (child instanceof Element || child.data.trim()) {
      run = [child];
      parts.push(run);
    }
  }
  // Elements with nothing but spaces between them are apart already, and keep their own keys and ids.
  return parts.flatMap((part): (Element | TextRun)[] =>
    Array.isArray(part) && part.every((node) => node instanceof Element || !node.data.trim())
      ? part.filter((node) => node instanceof Element)
      : [part],
  );
}

/** A run is known by its first text of its own. */
const anchorOf = (run: TextRun): Element | Text | undefined => run.find((node) => node instanceof Text && node.data.trim());

export function describeRun(run: TextRun, parent: Element): PageNode | undefined {
  const [name, anchor, first, last] = [textOfRun(run, parent), anchorOf(run), run[0], run.at(-1)];
  if (!name || !anchor || !first || !last) return undefined;
  const rect = rectAround(first, last);
  const node: PageNode = { key: keyOf(anchor), role: "text", name, states: [], bounds: rounded(rect) };
  if (isHidden(parent) || isClosedDetails(parent) || (rect.width === 0 && rect.height === 0)) node.states.push("hidden");
  else if (isCovered(anchor)) node.states.push("covered");
  else if (opacityOf(parent) === "transparent") node.states.push("transparent");
  else if (isOffscreen(parent, rect)) node.states.push("offscreen");
  if (namesControl(parent)) node.states.push("label");
  return node;
}

export function runAround(text: Text): { run: TextRun; parent: Element } | undefined {
  const parent = parentOf(text);
  const run = parent && partsOf(parent).find((part): part is TextRun => Array.isArray(part) && part.includes(text));
  return run && { run, parent };
}

const plainTextOf = (element: Element): string => shownText(element) || cssMessageOf(element);

/** The role in the tree, where plain text is `text`. */
export function shownRole(element: Element): string {
  const mayBeText = isTextual(element) || (roleOf(element) === "list" && cssMessageOf(element));
  return mayBeText && !isClickable(element) && !element.hasAttribute("aria-label") && plainTextOf(element) ? "text" : roleOf(element);
}

function identifyingText(element: Element, role: string): string[] | undefined {
  if (role === "row") return slotsOf(element).map(cellText);
  if (role === "listitem" || role === "article") return piecesOf(element);
  // A question is known by its message. A form is not, since it comments on what is typed.
  const isQuestion = role.endsWith("dialog") && !element.querySelector("input,select,textarea,[role=tablist]");
  return isQuestion
    ? blocksOf(element)
        .slice(0, 2)
        .map((block) => block.slice(0, 200))
    : undefined;
}

const POPUP_ATTRIBUTES = ["aria-haspopup", "popovertarget", "data-bs-toggle", "data-toggle"];

/** A home-made drop-down says nothing, but keeps its items in a hidden box right after its button. */
function isBeforeClosedMenu({ nextElementSibling: next }: Element): boolean {
  const box = next?.matches("input[type=hidden]") ? next.nextElementSibling : next;
  return box?.matches("div,ul,ol,menu,nav") === true && !box.checkVisibility({ visibilityProperty: true }) && holdsControls(box);
}

/** What decides how input has to reach the element, or how it is read back. */
function addBehaviour(node: PageNode, element: Element): void {
  if (element instanceof HTMLOptionElement && isWithheld(element)) node.withheld = true;
  if (element instanceof HTMLInputElement && /^(date|time|month|week)/.test(element.type)) node.rawValue = element.value;
  if (node.role === "group" && segmentsOf(element).length > 0) node.rawValue = isoValue(element);
  if (element instanceof HTMLTextAreaElement) {
    node.scroll = `${element.scrollLeft},${element.scrollTop}`;
    node.collectsKeys = (styleOf(element).opacity === "0" && !codeEditorOf(element)) || undefined;
  }
  if (codeEditorOf(element)) node.codeEditor = true;
  if (openSelectOf(element)) node.inOpenSelect = true;
  if (element.hasAttribute("aria-pressed")) node.toggles = true;
  // A value in words, such as a month, can be given in those words.
  if (/^\D+$/.test(element.getAttribute("aria-valuetext") ?? "")) node.rawValue ??= element.getAttribute("aria-valuetext") ?? undefined;
  if (node.role === "combobox") {
    const [popup] = [...referencedBy(element, "aria-controls"), ...referencedBy(element, "aria-owns")];
    node.popup = popup && keyOf(popup);
    if (element instanceof HTMLInputElement && element.list)
      node.suggestions = [...element.list.options].slice(0, 2000).map(({ value }) => value);
    node.offersControls = isCalledSelect(element) || isPickerButton(element) || undefined;
    node.completesInline = element.getAttribute("aria-autocomplete") === "inline" || undefined;
  }
  if (element.localName === "canvas") node.states.push("pixels");
  if (!isControl(node)) return;
  if (POPUP_ATTRIBUTES.some((name) => (element.getAttribute(name) ?? "false") !== "false") || isBeforeClosedMenu(element))
    node.hasPopup = true;
  if (element.localName === "a" && !/^(#|javascript:|$)/.test(element.getAttribute("href") ?? "")) node.hasMainAction = true;
}

function hintsOf(element: Element, node: UiNode): Record<string, string> | undefined {
  const href = node.role === "link" && !node.name ? element.getAttribute("href") : undefined;
  if (href && !/^(#!?$|javascript:)/.test(href)) return { href };
  if (isDropDown(element))
    return {
      options:
        [...element.options]
          .filter((option) => !isWithheld(option))
          .slice(0, 12)
          .map(({ label, parentElement }) => (parentElement instanceof HTMLOptGroupElement ? `${parentElement.label} > ${label}` : label))
          .join(" | ") + (element.length > 12 ? " | …" : ""),
    };
  if (element instanceof HTMLInputElement && /^(file|date|time|month|week|color)/.test(element.type)) return { type: element.type };
  const isBare = !node.name || (node.role === "button" && node.name === wrapperTipOf(element));
  const icon = isBare && !node.id && node.value === undefined && isControl(node) && node.role !== "row" ? iconOf(element) : undefined;
  return icon ? { icon } : undefined;
}

/** What else a control may be called by. An item with a title and a description goes by its title. */
function otherText(element: Element, node: UiNode): string | null | undefined {
  // A tooltip often ends in the access key, as in "Edit this page [e]".
  if (element.hasAttribute("accesskey") && /\S \[[\w+-]+\]$/.test(node.name)) return node.name.replace(/ \[[\w+-]+\]$/, "");
  if ((node.role === "option" || node.role.startsWith("menuitem")) && element.firstElementChild) return piecesOf(element)[0];
  const label = element instanceof HTMLInputElement && node.role !== "button" ? element.labels?.[0] : undefined;
  // A label may hold a link, such as "Lost password", which a person does not count as part of the field's name.
  if (has(node, "editable") && label?.querySelector("a[href],button")) return blocksOf(label, { leaveOut: takesInput }).join(" ");
  // A name has spaces around each inline block, where the label may show none.
  const shown = label?.firstElementChild ? shownText(label) : node.name;
  if (shown !== node.name && shown.replaceAll(" ", "") === node.name.replaceAll(" ", "")) return shown;
  // A label may tell screen readers more than it shows, such as how many items are chosen.
  const [ofButton] = node.role === "combobox" && element instanceof HTMLButtonElement ? element.labels : [];
  if (ofButton && !ofButton.contains(element)) return blocksOf(ofButton, { drawn: true }).join(" ");
  if (NAMED_BY_CONTENT.has(node.role) && node.role !== "treeitem") return shownText(element);
  return has(node, "editable") ? element.getAttribute("placeholder") : undefined;
}

function addPlace(node: PageNode, element: Element): void {
  const drawn = drawnElementOf(element);
  node.class = classOf(element);
  node.bounds = rounded(rectOf(drawn));
  if (isHidden(element)) {
    node.states.push("hidden");
    const revealer = revealerOf(element);
    if (revealer) node.revealer = keyOf(revealer);
  } else {
    if (isCovered(drawn)) node.states.push("covered");
    if (isOffscreen(drawn)) node.states.push("offscreen");
    if (opacityOf(drawn) === "transparent") node.states.push("transparent");
  }
}

function placeFrame(node: PageNode, frame: Element): void {
  const { paddingLeft, paddingTop } = styleOf(frame);
  const { x, y, width, height } = rectOf(frame);
  // The size in the layout is rounded, so a difference of less than a pixel is no scaling.
  const ratio = (drawn: number, laidOut: number): number => (laidOut > 0 && Math.abs(drawn - laidOut) >= 1 ? drawn / laidOut : 1);
  const scale =
    frame instanceof HTMLElement ? { x: ratio(width, frame.offsetWidth), y: ratio(height, frame.offsetHeight) } : { x: 1, y: 1 };
  const inset = {
    x: (frame.clientLeft + Number.parseFloat(paddingLeft)) * scale.x,
    y: (frame.clientTop + Number.parseFloat(paddingTop)) * scale.y,
  };
  Object.assign(node, { frameOrigin: { x: x + inset.x, y: y + inset.y }, frameScale: scale, frameBox: { inset, scale } });
}

/** Of an ancestor only the `identity` matters, and of a row that is read only the `content`. */
export function describe(element: Element, extent: "all" | "identity" | "content" = "all"): PageNode {
  const role = shownRole(element);
  const cells = identifyingText(element, role);
  const name =
    role === "text" ? plainTextOf(element) : cells && !role.endsWith("dialog") ? cells.filter(Boolean).join(" ") : nameOf(element);
  const node: PageNode = { key: keyOf(element), role, name, states: statesOf(element, role), id: idOf(element), cells };
  if (extent !== "content") addPlace(node, element);
  if (element instanceof HTMLSelectElement) node.native = ["select"];
  else if ((role === "treeitem" || role === "row") && element.hasAttribute("aria-expanded") && expanderOf(element))
    node.native = ["expand"];
  if (isFrame(element)) placeFrame(node, element);
  const heading = cells && role !== "row" && !role.endsWith("dialog") ? element.querySelector("h1,h2,h3,h4,h5,h6,[role=heading]") : null;
  if (heading) node.heading = shownText(heading);
  if (extent === "identity") return node;
  if (role === "text" && namesControl(element)) node.states.push("label");
  node.value = currentValue(element, role);
  if (role === "combobox" && !has(node, "password")) node.choices = drawnChoices(element);
  if (element instanceof HTMLOptionElement) node.props = has(node, "hidden") ? { value: element.value } : undefined;
  else node.props = hintsOf(element, node);
  addBehaviour(node, element);
  const text = otherText(element, node);
  if (text && text !== name) node.text = text;
  if (name && name === element.getAttribute("placeholder") && !(element as HTMLInputElement).labels?.length) node.isNamedByHint = true;
  const collection = collectionOf(element);
  if (collection && (collection.headers || collection.virtual || collection.total > 30))
    Object.assign(node, { total: collection.total, headers: collection.headers });
  return node;
}
