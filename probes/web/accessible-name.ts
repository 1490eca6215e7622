// The W3C's Accessible Name and Description Computation, with the HTML and SVG mappings, on the document as it is rendered.
import { ariaOf } from "./aria.ts";
import { cssContentOf } from "./css-content.ts";
import { childrenOf, closest, referencedBy } from "./dom.ts";
import { displayOf, styleOf } from "./geometry.ts";
import { roleOf } from "./roles.ts";
import { isPassword } from "./states.ts";

interface Traversal {
  root: Element;
  /** Each node gives its text once. */
  visited: Set<Element>;
  /** `aria-labelledby` is followed only one step. */
  inReference: boolean;
  /** It began at a hidden label, so all that is hidden in that counts. */
  withHidden: boolean;
}

const RANGES = ["slider", "spinbutton", "scrollbar", "progressbar", "meter"];
const POPUPS = ["menu", "listbox", "tree", "grid", "dialog"];
const CAPTIONS: Record<string, string> = { fieldset: "legend", table: "caption", figure: "figcaption" };
const DEFAULT_LABELS: Record<string, string> = { submit: "Submit", reset: "Reset", button: "" };

const NAMED_OTHERWISE = "[aria-label],[aria-labelledby],[aria-owns],[id],label *";

const filled = (text: string | null | undefined): string | undefined => (text && /[^\t\n\f\r ]/.test(text) ? text : undefined);
const isRemoved = (element: Element): boolean => element.getAttribute("aria-hidden") === "true" || displayOf(element) === "none";
const isInvisible = (element: Element): boolean => styleOf(element).visibility !== "visible";

function fromLabels(labels: Element[], traversal: Traversal, inReference: boolean): string | undefined {
  // What hides the named element too, such as a closed dialog, does not make its label a hidden one.
  const hides = (above: Element): boolean => isRemoved(above) && !above.contains(traversal.root);
  const texts = labels.map((label) => {
    const withHidden = isRemoved(label) || isInvisible(label) || closest(label, hides) !== undefined;
    return textOf(label, { ...traversal, inReference, withHidden }, true);
  });
  return filled(texts.join(" "));
}

/** A control inside another's label stands for its value. */
function embeddedValue(element: Element, role: string, traversal: Traversal): string | undefined {
  const isField = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
  const own = isField && !isPassword(element) ? element.value : "";
  if (RANGES.includes(role))
    return element.getAttribute("aria-valuetext") ?? element.getAttribute("aria-valuenow") ?? (own || element.getAttribute("value") || "");
  if (role === "textbox" || role === "searchbox") return isField ? own : (element.textContent ?? "");
  if (role !== "combobox" && role !== "listbox") return undefined;
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(({ label }) => label).join(" ");
  if (isField) return own;
  const chosen = [...element.querySelectorAll("[role=option][aria-selected=true]")];
  return chosen.length > 0 || role === "listbox" ? (fromLabels(chosen, traversal, true) ?? "") : fromContent(element, traversal);
}

function fromHostLanguage(element: Element, traversal: Traversal): string | undefined {
  const { localName } = element;
  // The browser searches the whole document for each control's labels, which a table of buttons would pay for in every row.
  const mayHaveLabels = element.getRootNode() !== document || document.getElementsByTagName("label").length > 0;
  const labels: unknown = mayHaveLabels && !(element instanceof HTMLFormElement) ? Reflect.get(element, "labels") : undefined;
  if (labels instanceof NodeList && labels.length > 0) {
    const unvisited = [...labels].filter((label) => label instanceof Element).filter((label) => !traversal.visited.has(label));
    const text = fromLabels(unvisited, traversal, traversal.inReference);
    if (text) return text;
  }
  if (element instanceof HTMLInputElement) {
    if (element.type === "image") return filled(element.alt) ?? filled(element.getAttribute("value")) ?? filled(element.title) ?? "Submit";
    return element.type in DEFAULT_LABELS ? filled(element.getAttribute("value") ?? DEFAULT_LABELS[element.type]) : undefined;
  }
  if (localName === "img" || localName === "area") return filled(element.getAttribute("alt"));
  if (localName === "optgroup" || localName === "option") return filled(element.getAttribute("label"));
  if (element instanceof SVGElement)
    return filled(element.querySelector(":scope > title")?.textContent) ?? filled(element.getAttribute("xlink:title"));
  const caption = Object.hasOwn(CAPTIONS, localName) ? element.querySelector(`:scope > ${CAPTIONS[localName]}`) : null;
  return caption ? fromLabels([caption], traversal, traversal.inReference) : undefined;
}

function fromContent(element: Element, traversal: Traversal): string {
  const showsText = traversal.withHidden || !isInvisible(element);
  const isItem = /^(menuitem|treeitem)/.test(roleOf(traversal.root));
  // The submenu or the branch under an item is no part of its name.
  const isNested = (inner: Element): boolean => isItem && ["menu", "group", "list"].includes(roleOf(inner));
  const owned = referencedBy(element, "aria-owns").filter((inner) => !element.contains(inner) && !POPUPS.includes(roleOf(inner)));
  const pieces = [...childrenOf(element), ...owned].map((child) => {
    if (child instanceof Text) return showsText ? child.data : "";
    if (child.localName === "br") return " ";
    if (traversal.visited.has(child) || isNested(child) || child.localName === "desc") return "";
    const text = textOf(child, traversal, true);
    return /^(inline|contents|ruby)$/.test(displayOf(child)) || (!text && displayOf(child) === "none") ? text : ` ${text} `;
  });
  return showsText ? cssContentOf(element, "::before") + pieces.join("") + cssContentOf(element, "::after") : pieces.join("");
}

function textOf(element: Element, traversal: Traversal, takesContent: boolean): string {
  const { root, visited, inReference, withHidden } = traversal;
  const isRoot = element === root;
  if (!isRoot && !withHidden && isRemoved(element)) return "";
  visited.add(element);
  // `visibility` can be undone further in.
  if ((!withHidden && isInvisible(element)) || element.localName === "slot") return fromContent(element, traversal);
  const role = roleOf(element);
  const isPresentational = role === "generic" && /^(none|presentation)$/.test(element.getAttribute("role") ?? "");
  const text =
    (inReference ? undefined : fromLabels(referencedBy(element, "aria-labelledby"), traversal, true)) ??
    (isRoot ? undefined : embeddedValue(element, role, traversal)) ??
    filled(ariaOf(element, "aria-label")) ??
    (isPresentational ? undefined : fromHostLanguage(element, traversal));
  if (text !== undefined) return text;
  const content = takesContent && !element.matches("select,textarea") ? fromContent(element, traversal) : "";
  const isDecoration = !isRoot && (isPresentational || element.getAttribute("alt") === "");
  return filled(content) ?? (isDecoration ? undefined : filled(element.getAttribute("title"))) ?? content;
}

/** `takesContent` is whether the element's role is named by what it holds. */
export function accessibleName(root: Element, takesContent: boolean): string {
  const text = root.firstChild;
  // The commonest button has nothing but a text, and a table may have one in every row.
  if (
    takesContent &&
    text instanceof Text &&
    !text.nextSibling &&
    root.localName === "button" &&
    !root.matches(NAMED_OTHERWISE) &&
    filled(text.data)
  )
    return cssContentOf(root, "::before") + text.data + cssContentOf(root, "::after");
  return textOf(root, { root, visited: new Set(), inReference: false, withHidden: isInvisible(root) }, takesContent);
}
