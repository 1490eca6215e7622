import type { Filter } from "../model/driver.ts";
import { ancestorsOf, has, isControl, isGridLine, type UiNode } from "../model/node.ts";
import { foldName, searchWords, unstarred } from "../text/names.ts";
import { matchesWildcard, textsMatching } from "../text/pattern.ts";
import { squeeze } from "../text/squeeze.ts";
import type { Condition, SelectorPart, TextTest } from "./parse.ts";

/** A role also finds the kinds of it that people cannot tell apart on a screen. */
const KINDS: Record<string, string[]> = {
  cell: ["gridcell", "rowheader"],
  dialog: ["alertdialog"],
  menuitem: ["menuitemcheckbox", "menuitemradio"],
  table: ["grid", "treegrid"],
  textbox: ["searchbox"],
  window: ["dialog"],
};

const ITEMS = ["listitem", "option", "treeitem"];

const MAY_BE_REQUIRED = new Set(["textbox", "searchbox", "combobox", "listbox", "spinbutton", "slider", "checkbox", "radiogroup"]);

const OWN_PROPERTIES: Record<string, (node: UiNode) => (string | undefined)[]> = {
  name: (node) => [node.name],
  role: (node) => [node.role],
  id: (node) => [node.id],
  class: (node) => [node.class],
  value: (node) => [node.value],
  cell: (node) => node.cells ?? [],
};

export function rolesFor(role: string): string[] {
  return [role, ...(KINDS[role] ?? [])];
}

export function holdsState(node: UiNode, state: string): boolean {
  if (state === "enabled") return !has(node, "disabled");
  if (state === "visible") return !has(node, "hidden") && !has(node, "covered");
  if (node.toggles && state.endsWith("checked")) return has(node, "pressed") === (state === "checked") && !has(node, "mixed");
  return node.states.some((held) => held === state);
}

/** The part of a selector that a driver can apply inside the app. */
export function filterFor(part: SelectorPart, options: Pick<Filter, "scope" | "hidden" | "props" | "limit">): Filter {
  const longestPiece = (pattern?: string): string | undefined => pattern?.split("*").sort((a, b) => b.length - a.length)[0] || undefined;
  const tested = part.conditions.flatMap((condition) => ("property" in condition ? [condition] : []));
  const texts = [part.name, ...tested.filter(({ property, negated }) => property === "cell" && !negated).map(({ test }) => test)];
  return {
    ...options,
    roles: part.role ? rolesFor(part.role) : undefined,
    words: texts.flatMap((test) => (test && test.kind !== "pattern" ? searchWords(test.text) : [])),
    name: part.name?.kind === "whole" ? foldName(part.name.text).replaceAll("&", "") : undefined,
    id: longestPiece(part.id),
    class: longestPiece(part.class),
    css: part.css,
    props: [...options.props, ...tested.map(({ property }) => property).filter((name) => name !== "value" && name !== "cell")],
  };
}

export function asksForHidden(part: SelectorPart): boolean {
  return part.conditions.some((condition) => "state" in condition && condition.state === (condition.negated ? "visible" : "hidden"));
}

export function propertyOf(node: UiNode, property: string): string[] {
  const own = Object.hasOwn(OWN_PROPERTIES, property) ? OWN_PROPERTIES[property] : undefined;
  const shown = property === "title" || property === "text" ? (node.text ?? node.name) : undefined;
  // A toolkit may have a property of its own under one of our names, such as an input's `name`.
  return [...(own?.(node) ?? []), node.props?.[property] ?? shown].filter((text) => text !== undefined);
}

function namesOf(node: UiNode): string[] {
  // A row is also matched as a snapshot shows it.
  return [node.name, node.text, node.role === "row" ? node.cells?.join(" | ") : undefined].filter((text) => text !== undefined);
}

/** A person also goes by one of the texts that an item's name joins, such as its title, and by the choice that a drop-down shows. */
function otherTextsOf(node: UiNode): string[] {
  if (node.role === "combobox") return node.value && node.native?.includes("select") && !has(node, "editable") ? [node.value] : [];
  return ITEMS.includes(node.role) ? (node.cells ?? []) : [];
}

function passing(nodes: UiNode[], textsOf: (node: UiNode) => string[], test: TextTest, fold: (text: string) => string): UiNode[] {
  if (test.kind === "pattern") {
    const hits = textsMatching(test.pattern, nodes.flatMap(textsOf).map(squeeze));
    return nodes.filter((node) => textsOf(node).some((text) => hits.has(squeeze(text))));
  }
  if (test.kind === "whole") {
    const wanted = fold(test.text);
    const isSame = (node: UiNode, text: string): boolean =>
      text === wanted || (fold === foldName && MAY_BE_REQUIRED.has(node.role) && unstarred(text) === unstarred(wanted));
    return nodes.filter((node) => textsOf(node).some((text) => isSame(node, fold(text))));
  }
  const [folded, plain] = [foldName(test.text), squeeze(test.text).toLowerCase()];
  return nodes.filter((node) =>
    textsOf(node).some((text) => foldName(text).includes(folded) || squeeze(text).toLowerCase().includes(plain)),
  );
}

function meeting(nodes: UiNode[], condition: Condition): UiNode[] {
  if ("state" in condition) return nodes.filter((node) => holdsState(node, condition.state) !== condition.negated);
  const fold = ["name", "cell", "title", "text"].includes(condition.property) ? foldName : squeeze;
  const hits = new Set(passing(nodes, (node) => propertyOf(node, condition.property), condition.test, fold));
  return nodes.filter((node) => hits.has(node) !== condition.negated);
}

/** Of a node and its ancestor that match by the same text, the control stays, or else the inner one. A combo box stands for its list. */
function folded(nodes: UiNode[]): UiNode[] {
  const byKey = new Map(nodes.map((node) => [node.key, node]));
  const matchesAround = (node: UiNode): UiNode[] => ancestorsOf(node).flatMap(({ key }) => byKey.get(key) ?? []);
  const isPartOf = (outer: UiNode, node: UiNode): boolean => {
    const isFace = ["text", "group", "generic"].includes(node.role) || (node.role === "cell" && outer.role !== "row");
    return (isControl(outer) && isFace && !isControl(node)) || (outer.role === "combobox" && node.role === "listbox");
  };
  const wholes = nodes.filter((node) => !matchesAround(node).some((outer) => isPartOf(outer, node)));
  const outers = new Set(wholes.flatMap(matchesAround));
  const kept = wholes.filter((node) => !outers.has(node));
  const unlabelled = kept.filter((node) => !has(node, "label"));
  return unlabelled.length > 0 ? unlabelled : kept;
}

/** The candidates that one part of a selector matches exactly, before `nth`. */
export function matching(candidates: UiNode[], part: SelectorPart, hidden: boolean): UiNode[] {
  const roles = part.role ? rolesFor(part.role) : undefined;
  let nodes = candidates.filter(
    (node) =>
      (hidden || !has(node, "hidden")) &&
      (!roles || roles.includes(node.role)) &&
      (part.id === undefined || (node.id !== undefined && matchesWildcard(part.id, node.id))) &&
      (part.class === undefined || (node.class !== undefined && matchesWildcard(part.class, node.class))),
  );
  if (part.name) {
    const named = passing(nodes, namesOf, part.name, foldName);
    nodes = named.length > 0 ? named : passing(nodes, otherTextsOf, part.name, foldName);
  }
  for (const condition of part.conditions) nodes = meeting(nodes, condition);
  const byTextAlone = part.name && !part.role && !part.id && !part.class && !part.css;
  if (byTextAlone) return folded(nodes);
  // A terminal has a word and its line, which are one place.
  return part.name && part.role === "text" && nodes.some(isGridLine) ? folded(nodes) : nodes;
}

/** The properties in a part that only the toolkit can know. */
export function toolkitProperties({ conditions }: SelectorPart): string[] {
  const names = conditions.flatMap((condition) => ("property" in condition ? [condition.property] : []));
  return names.filter((name) => !Object.hasOwn(OWN_PROPERTIES, name) && name !== "title" && name !== "text");
}
