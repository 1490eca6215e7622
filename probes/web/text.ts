import { isCovered } from "./cover.ts";
import { cssMessageOf } from "./css-content.ts";
import { childrenOf, isFrame, rootsOf, shadowOf } from "./dom.ts";
import { displayOf, isClosedDetails, isDropDown, isUnseen, rectAround, styleOf } from "./geometry.ts";
import { memo } from "./memo.ts";
import { isOutOfSight, mayHoldEscapee, opacityOf } from "./visibility.ts";

export const squeeze = (text: string): string => text.replace(/\s{2,}|[^\S ]/g, " ").trim();

const isWritten = (node: Node | null): node is Text => node instanceof Text && node.data.trim() !== "";

/** An inline block, or an item of a flex box, reads as a part of the bare text that it touches. */
function touchesText(element: Element): boolean {
  const { previousSibling: before, nextSibling: after } = element;
  if (!(before instanceof Text && /\S$/.test(before.data)) && !(after instanceof Text && /^\S/.test(after.data))) return false;
  const { parentElement: parent, firstChild, lastChild } = element;
  if (!parent || !firstChild || !lastChild) return false;
  if (displayOf(element) !== "inline-block" && !displayOf(parent).endsWith("flex")) return false;
  const own = rectAround(firstChild, lastChild);
  return [before, after].filter(isWritten).every((text) => {
    const { left, right, top, bottom } = rectAround(text, text);
    return top < own.bottom && own.top < bottom && Math.abs(Math.max(left - own.right, own.left - right)) < 1;
  });
}

export const isInline = (element: Element): boolean =>
  displayOf(element) === "inline" || displayOf(element) === "contents" || touchesText(element);

const OPAQUE = new Set(["input", "select", "textarea", "video", "audio", "canvas", "object"]);
const VISIBILITY = { visibilityProperty: true, opacityProperty: true };
const BUTTON_TYPES = ["button", "submit", "reset"];

const deepText = memo((element: Element): string =>
  childrenOf(element)
    .map((child) => (child instanceof Text ? child.data : deepText(child)))
    .join(""),
);

/** All the text in an element, shown or not. It is quick, and holds every word that `shownText` does. */
export function rawText(element: Element): string {
  return rootsOf(document).length > 1 ? deepText(element) : (element.textContent ?? "");
}

/** What a field shows. Never a password. */
export function fieldText(element: Element): string {
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(({ label }) => label).join(", ");
  if (element instanceof HTMLTextAreaElement) return element.value;
  if (!(element instanceof HTMLInputElement) || ["password", "checkbox", "radio", "hidden"].includes(element.type)) return "";
  return element.type === "file" ? [...(element.files ?? [])].map(({ name }) => name).join(", ") : element.value;
}

/** A select that does not drop down shows all its items. */
function listedIn(select: Element): string | undefined {
  if (select.localName !== "select" || [select].some(isDropDown)) return undefined;
  const items = [...select.querySelectorAll<HTMLOptionElement>("optgroup,option")];
  return items.flatMap((item) => (displayOf(item) === "none" ? [] : item.label)).join(EDGE);
}

interface TextOptions {
  /** Also what fields hold. */
  values?: boolean;
  /** Only what a person can see. A name also takes in what is there for screen readers. */
  drawn?: boolean;

  /** Gives each text in the letter case that it is wanted in. */
  cased?(text: string, parent: Element): string;
  leaveOut?(element: Element): boolean;
  /** Text to stand in place of a frame. */
  frame?(element: Element): string;
}

export function inDrawnCase(text: string, parent: Element): string {
  const { textTransform } = styleOf(parent);
  if (textTransform === "capitalize") return text.replace(/(^|\s)(\S)/g, (_, space: string, first: string) => space + first.toUpperCase());
  return textTransform === "uppercase" ? text.toUpperCase() : textTransform === "lowercase" ? text.toLowerCase() : text;
}

/** Marks the edge of a block while text is put together, so that line ends in the text itself survive. */
const EDGE = "\u0001";

function gather(node: Element | Text, parent: Element, options: TextOptions, evenHidden: boolean): string {
  if (options.drawn && !evenHidden && isCovered(node)) return "";
  if (node instanceof Text) {
    const squeezed = node.data.replace(/\s+/g, " ");
    const text = squeezed !== node.data && /^pre|break/.test(styleOf(parent).whiteSpace) ? node.data : squeezed;
    return options.cased && squeezed !== " " ? options.cased(text, parent) : text;
  }
  if (options.leaveOut?.(node)) return "";
  if (node.localName === "br") return EDGE;
  // The walk has come through the ancestors, so the quick tests settle nearly every element.
  const isRendered = evenHidden || (node.checkVisibility(VISIBILITY) && (node.clientHeight > 0 || isInline(node)));
  const isCell = node.localName === "td" || node.localName === "tr";
  const unseen =
    (!isRendered && isUnseen(node)) ||
    (options.drawn === true && !evenHidden && ((!isRendered && opacityOf(node) !== "opaque") || (!isCell && isOutOfSight(node))));
  if (unseen && styleOf(node).visibility === "visible" && !(options.drawn && mayHoldEscapee(node))) return "";
  if (isFrame(node)) return unseen ? "" : `${EDGE}${options.frame?.(node) ?? ""}${EDGE}`;
  if (OPAQUE.has(node.localName)) {
    const isButton = node instanceof HTMLInputElement && BUTTON_TYPES.includes(node.type);
    const isGauge = node instanceof HTMLInputElement && (node.type === "range" || node.type === "color");
    return !unseen && !isGauge && (options.values || isButton) ? ` ${listedIn(node) ?? fieldText(node)} ` : " ";
  }
  const inside =
    (options.drawn && !unseen && cssMessageOf(node)) ||
    childrenOf(node)
      .map((child) => ((unseen || isClosedDetails(node)) && child instanceof Text ? "" : gather(child, node, options, evenHidden)))
      .join("");
  const display = node.localName === "td" ? "table-cell" : displayOf(node);
  if (display === "table-cell") return `${inside.replaceAll(EDGE, " ").trim()}\t`;
  if (isInline(node)) return inside;
  return display.startsWith("inline") ? ` ${inside.replaceAll(EDGE, " ")} ` : `${EDGE}${inside}${EDGE}`;
}

/** The blocks of text that an element shows, or would show if it were not hidden itself. */
export function blocksOf(element: Element, options: TextOptions = {}): string[] {
  const evenHidden = isUnseen(element) && element !== document.body;
  return childrenOf(element)
    .map((child) => gather(child, element, options, evenHidden))
    .join("")
    .split(EDGE)
    .map((block) => (block.includes("\n") ? block : block.replace(/ {2,}/g, " ")).trim())

    .filter(Boolean);
}

export const shownText = memo((element: Element): string => {
  const isOwn = !shadowOf(element) && element.localName !== "slot";
  const text = isOwn && !element.firstElementChild ? (element.textContent ?? "") : undefined;
  if (text !== undefined) return squeeze(text);
  const only = isOwn && element.firstChild === element.lastChild ? element.firstChild : null;
  const isWrapper = only instanceof HTMLButtonElement || only instanceof HTMLAnchorElement;
  return isWrapper && only.checkVisibility(VISIBILITY) ? shownText(only) : squeeze(blocksOf(element).join(" "));
});

export function textOfRun(run: (Element | Text)[], parent: Element, options: TextOptions = {}): string {
  const evenHidden = isUnseen(parent);
  return squeeze(
    run
      .map((node) => gather(node, parent, options, evenHidden))
      .join("")
      .replaceAll(EDGE, " "),
  );
}
