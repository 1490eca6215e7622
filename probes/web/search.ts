import { mayBeInRows } from "../../src/core/model/blind-spots.ts";
import type { Filter } from "../../src/core/model/driver.ts";
import { collectionOf } from "./collections.ts";
import { indexOf, NodeCollector } from "./collector.ts";
import { sectionsOf, slotsOf } from "./columns.ts";
import { cssMessageOf } from "./css-content.ts";
import { classOf, describe, describeRun, ID_ATTRIBUTES, idOf, partsOf, shownRole } from "./describe.ts";
import { childrenOf, closest, everywhere, isEditor, isFrame, parentOf, rootsOf, shadowOf, topElement } from "./dom.ts";
import { displayOf, styleOf } from "./geometry.ts";
import { nodeAt } from "./keys.ts";
import { CELLS, FIELDS, NAMED_BY_CONTENT, nameOf } from "./names.ts";
import { pageProperty } from "./objects.ts";
import type { FoundNodes } from "./protocol.ts";
import { carriersOf, isClickable, isTextual, roleOf } from "./roles.ts";
import { isPassword } from "./states.ts";
import { fieldText, rawText, shownText } from "./text.ts";
import { isHidden } from "./visibility.ts";
import { itemsAfter } from "./widgets.ts";

export type PageFilter = Omit<Filter, "scope"> & { scope?: string[] };

function propertyOf(element: Element, name: string): string | undefined {
  if (name === "value" && isPassword(element)) return undefined;
  const row = name === "column" ? closest(element, (each) => roleOf(each) === "row") : undefined;
  const table = row && closest(row, (each) => collectionOf(each)?.headers !== undefined);
  if (row && table) return collectionOf(table)?.headers?.[slotsOf(row).findIndex((cell) => cell?.contains(element))];
  if (name.startsWith("style."))
    return styleOf(element).getPropertyValue(name.slice(6).replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)) || undefined;
  if (name === "innerText")
    return element.matches("[type=button],[type=submit],[type=reset]") ? fieldText(element) || shownText(element) : shownText(element);
  const own: unknown = /html/i.test(name) ? undefined : pageProperty(element, name);
  // The attribute holds only the state that the element began with.
  if (typeof own === "boolean" && (name === "checked" || !element.getAttribute(name))) return String(own);
  return (
    element.getAttribute(name) ??
    (["string", "number", "boolean"].includes(typeof own) && (own !== "" || name === "validationMessage") ? String(own) : undefined)
  );
}

/** It only wraps the one element that holds its text. */
function isShell(element: Element): boolean {
  const filled = childrenOf(element).filter((child) => child.textContent?.trim());
  return filled.length === 1 && filled[0] instanceof Element;
}

/** Its text is its name or its value, and so no node of its own. */
function speaksForItsText(element: Element): boolean {
  const role = roleOf(element);
  return NAMED_BY_CONTENT.has(role) || FIELDS.has(role) || role === "listitem";
}

/** A button or a link that holds only text has that text in its name. This rules it out without the styles that its name takes. */
function saysOtherThan(element: Element, name: string): boolean {
  const text = element.firstChild;
  if (
    !(text instanceof Text) ||
    text.nextSibling ||
    element.matches(":not(button):not(a),[role],[aria-label],[aria-labelledby],[id],label *")
  )
    return false;
  const [word] = /^[a-z]+(?= |$)/.exec(text.data.trim().toLowerCase()) ?? [];
  return word !== undefined && !name.includes(word);
}

export function search(filter: PageFilter): FoundNodes {
  const { roles, words, hidden, limit } = filter;
  const collector = new NodeCollector();
  const byCss = filter.css === undefined ? undefined : new Set(everywhere(filter.css));
  const isExact = byCss !== undefined || filter.id !== undefined || filter.class !== undefined;
  const wantsText = !roles || roles.includes("text");
  const holdsWords = (text: string): boolean => {
    const lower = text.toLowerCase().replaceAll("&", "");
    return words.every((word) => lower.includes(word));
  };
  const passes = (element: Element, inOwnText: boolean): boolean => {
    if (
      (byCss && !byCss.has(element)) ||
      (filter.id && !idOf(element)?.includes(filter.id)) ||
      (filter.class && !classOf(element).includes(filter.class))
    )
      return false;
    if (!inOwnText && filter.name !== undefined && saysOtherThan(element, filter.name)) return false;
    const role = roleOf(element);
    const mayBeMessage = wantsText && !isExact && words.length > 0 && !element.firstElementChild;
    if (mayBeMessage && holdsWords(cssMessageOf(element)) && shownRole(element) === "text") return true;
    if (roles && !roles.includes(role) && !(role === "generic" && wantsText)) return false;
    const sections = role === "row" ? sectionsOf(element) : undefined;
    if (sections && sections[0] !== element) return false;
    const inText = sections && sections.length > 1 ? holdsWords(sections.map(rawText).join(" ")) : inOwnText;
    const textIsAll = role === "row" || role === "listitem" || role === "generic" || CELLS.has(role);
    const mayHaveOtherName =
      !textIsAll ||
      element.hasAttribute("aria-label") ||
      element.hasAttribute("aria-labelledby") ||
      element.hasAttribute("title") ||
      element.firstElementChild?.localName === "img";
    if (!inText && !(mayHaveOtherName && holdsWords(`${nameOf(element)} ${element.getAttribute("placeholder") ?? ""}`))) return false;
    if (role !== "generic" || isExact || isClickable(element) || element.hasAttribute("aria-label")) return true;
    return shownRole(element) === "text" && !isShell(element);
  };
  const consider = (element: Element, isMatch: boolean): void => {
    if (!(isMatch || isFrame(element)) || (!hidden && isHidden(element))) return;
    const node = describe(element);
    for (const name of filter.props) {
      const value = propertyOf(element, name);
      if (value !== undefined) node.props = { ...node.props, [name]: value };
    }
    collector.add({ ...node, searchOnly: !isMatch, index: indexOf(element) }, parentOf(element));
  };
  const visit = (element: Element, isScope: boolean, parentHasWords: boolean): void => {
    // What an element's text lacks, the text of its descendants lacks too.
    const hasWords = words.length === 0 || (parentHasWords && holdsWords(rawText(element)));
    consider(element, !isScope && passes(element, hasWords));
    const isLeaf = !element.firstElementChild && !shadowOf(element) && element.localName !== "slot";
    const wantsRuns = hasWords && wantsText && !isExact && !isTextual(element) && !(isLeaf && speaksForItsText(element));
    // Nothing can show in what is not displayed, and that may be most of a page.
    if (
      (isLeaf && !wantsRuns) ||
      (!hidden && element.localName === "div" && displayOf(element) === "none" && !element.querySelector("input"))
    )
      return;
    for (const part of wantsRuns ? partsOf(element) : childrenOf(element)) {
      if (collector.hits.length >= limit) return;
      const node = Array.isArray(part) ? describeRun(part, element) : undefined;
      if (node && holdsWords(node.name) && (hidden || !node.states.includes("hidden")))
        collector.add(filter.props.includes("innerText") ? { ...node, props: { innerText: node.name } } : node, element);
      for (const child of Array.isArray(part) ? part : [part]) if (child instanceof Element) visit(child, false, hasWords);
    }
  };
  // With no shadow roots in the way, the browser's own search is many times quicker than a walk.
  const byId = filter.id === undefined ? undefined : `${ID_ATTRIBUTES.map((name) => `[${name}]`).join()},iframe,frame`;
  const carriers = rootsOf(document).length > 1 || byCss ? undefined : (byId ?? (roles && carriersOf(roles)));
  // A scope is no match of its own. The body is one, where it is an editor.
  const mayMatch = (scope: Element): boolean => filter.scope === undefined && (byCss !== undefined || isEditor(scope));
  const scan = (scope: Element, css: string): void => {
    for (const element of [...(isFrame(scope) || mayMatch(scope) ? [scope] : []), ...scope.querySelectorAll(css)]) {
      if (collector.hits.length >= limit) return;
      consider(element, (element !== scope || mayMatch(scope)) && passes(element, words.length === 0 || holdsWords(rawText(element))));
    }
  };
  const scopes = (filter.scope?.map(nodeAt) ?? [topElement()]).filter((node) => node instanceof Element).flatMap(sectionsOf);
  const all = new Set<Element | undefined>(scopes);
  for (const scope of scopes.filter((each) => !closest(parentOf(each), (above) => all.has(above)))) {
    if (carriers) scan(scope, carriers);
    else if (collector.hits.length < limit) visit(scope, !mayMatch(scope), true);
  }
  const below = roles?.includes("treeitem") && filter.scope ? new Set(scopes.flatMap(itemsAfter)) : [];
  for (const item of below) if (collector.hits.length < limit) consider(item, passes(item, holdsWords(rawText(item))));
  if (filter.exhaustive && wantsText && !isExact) collector.addLongEditors(scopes);
  if (filter.exhaustive || collector.hits.length === 0) collector.addUnseenHosts(scopes);
  const mayLackRows = filter.exhaustive || collector.hits.length === 0 || collector.nodes.some(({ index }) => index !== undefined);
  if (!mayLackRows || !mayBeInRows(roles)) return collector;
  if (roles?.some((role) => role === "row" || role === "cell" || role === "gridcell")) collector.addRowless(scopes);
  const wantsAnyRow = words.length === 0 && roles?.every((role) => role === "row") && filter.props.length === 0;
  return (wantsAnyRow ? collector : collector.addUnrenderedColumns(scopes)).addVirtualLists(scopes);
}
