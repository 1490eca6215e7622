// The document as it is rendered: shadow roots in place of their hosts' children, and slots filled.
import { noteInternals } from "./aria.ts";
import { listen, post } from "./bridge.ts";
import { clearMemos, memo } from "./memo.ts";

const closedRoots = new WeakMap<Element, ShadowRoot>();
const listening = new WeakSet<EventTarget>();
const wheeled = new WeakSet<EventTarget>();
const handled = new WeakSet<EventTarget>();
const delegates = new WeakSet<EventTarget>();
const MARKED: Record<string, WeakSet<EventTarget>> = { wheel: wheeled, handler: handled, delegate: delegates };
const UNRENDERED = new Set(["script", "style", "template", "noscript", "head", "meta", "link", "title", "datalist"]);

/** Keeps what the hooks in the page's world tell, also of the time before the probe came. */
export function watchMarks(): void {
  listen("mark", (mark, node) => {
    if (node instanceof ShadowRoot) adoptRoot(node);
    else if (node && mark === "no-handler") handled.delete(node);
    else if (node instanceof Element && mark === "internals") noteInternals(node);
    else if (mark === "delegate" && node instanceof HTMLMediaElement) return;
    else if (node) (MARKED[mark] ?? listening).add(node);
  });
  post("hello");
}

/** False if it was known already. */
export function adoptRoot(root: ShadowRoot): boolean {
  const isNew = !closedRoots.has(root.host);
  closedRoots.set(root.host, root);
  return isNew;
}

export function countClosedRoots(): number {
  clearMemos();
  const count = rootsOf(document).filter((root) => root instanceof ShadowRoot && root.mode === "closed").length;
  clearMemos();
  return count;
}

export function listensToPointer(element: Element): boolean {
  return (
    (listening.has(element) && !delegates.has(element)) || handled.has(element) || element.matches("[onclick],[ondblclick],[onmousedown]")
  );
}

export const listensToWheel = (element: Element): boolean => wheeled.has(element) && !delegates.has(element);

export function shadowOf(element: Element): ShadowRoot | undefined {
  return element.shadowRoot ?? closedRoots.get(element);
}

const isRendered = (node: Node): node is Element | Text =>
  node instanceof Text || (node instanceof Element && !UNRENDERED.has(node.localName));

export function childrenOf(element: Element): (Element | Text)[] {
  const children: (Element | Text)[] = [];
  if (element instanceof HTMLSlotElement && element.assignedNodes().length > 0) return element.assignedNodes().filter(isRendered);
  for (let child = (shadowOf(element) ?? element).firstChild; child; child = child.nextSibling) if (isRendered(child)) children.push(child);
  return children;
}

/** It passes over text, since a node costs most when a script first touches it. */
export function elementsIn(element: Element): Element[] {
  if (element instanceof HTMLSlotElement) return childrenOf(element).filter((child) => child instanceof Element);
  const elements: Element[] = [];
  for (let child = (shadowOf(element) ?? element).firstElementChild; child; child = child.nextElementSibling)
    if (isRendered(child)) elements.push(child);
  return elements;
}

export function parentOf(node: Element | Text): Element | undefined {
  const parent = node.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return undefined;
  const slots = shadowOf(parent)?.querySelectorAll("slot");
  return (slots && [...slots].find((slot) => slot.assignedNodes().includes(node))) ?? parent;
}

/** The element itself, or its nearest ancestor, that passes. */
export function closest(start: Element | undefined, passes: (element: Element) => boolean): Element | undefined {
  let element = start;
  while (element && !passes(element)) element = parentOf(element);
  return element;
}

export function isWithin(inner: Element | undefined, outer: Element): boolean {
  return closest(inner, (element) => element === outer) !== undefined;
}

/** The document and every shadow root in it. */
export const rootsOf = memo((root: Document | ShadowRoot): (Document | ShadowRoot)[] => {
  const roots = [root];
  // The parts of a table cannot host one, and are most of a large page.
  for (const element of root.querySelectorAll(":not(tr):not(td):not(th):not(li):not(a):not(button):not(option):not(input)")) {
    const shadow = shadowOf(element);
    if (shadow) roots.push(...rootsOf(shadow));
  }
  return roots;
});

/** A document that has only begun to load has none yet. */
export function topElement(): Element | undefined {
  return document.body ?? document.documentElement ?? undefined;
}

export function everywhere(selector: string): Element[] {
  return rootsOf(document).flatMap((root) => [...root.querySelectorAll(selector)]);
}

export function focusedElement(): Element | undefined {
  let element = document.activeElement ?? undefined;
  for (let inner = element; inner; inner = shadowOf(inner)?.activeElement ?? undefined) element = inner;
  // The body is also what is active while nothing has the focus.
  return element === document.body && !(isEditor(document.body) && document.hasFocus()) ? undefined : element;
}

export function elementUnder(x: number, y: number): Element | undefined {
  let element = document.elementFromPoint(x, y) ?? undefined;
  for (;;) {
    const inner = element && shadowOf(element)?.elementFromPoint(x, y);
    if (!inner || inner === element || inner.getRootNode() === element?.getRootNode()) return element;
    element = inner;
  }
}

export function isEditor(element: Element): element is HTMLElement {
  return element instanceof HTMLElement && element.isContentEditable && !element.parentElement?.isContentEditable;
}

export function isFrame(element: Element): boolean {
  return element.localName === "iframe" || element.localName === "frame";
}

/** The elements that an attribute like `aria-labelledby` names. A script may have given them as elements, and not by their ids. */
export function referencedBy(element: Element, attribute: string): Element[] {
  const ids = element.getAttribute(attribute);
  if (ids === null) return [];
  const given: unknown = ids === "" && attribute === "aria-labelledby" ? Reflect.get(element, "ariaLabelledByElements") : undefined;
  if (Array.isArray(given)) return given;
  const root = element.getRootNode();
  return root instanceof Document || root instanceof ShadowRoot ? ids.split(/\s+/).flatMap((id) => root.getElementById(id) ?? []) : [];
}
