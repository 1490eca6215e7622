import { ancestorsOf, isDialog, type UiNode } from "../model/node.ts";
import { foldName } from "../text/names.ts";
import { squeeze } from "../text/squeeze.ts";

/** A row, an item or a dialog, by what tells it from its like. */
export interface Container {
  key: string;
  role: string;
  cells: string[];
  heading?: string;
  dialog: boolean;
}

/** What a caller was shown of a node, and so what a ref to it stands for. */
export interface Identity {
  role: string;
  name: string;
  id?: string;
  /** The rows, items and dialogs around the node, nearest first, beginning with the node if it is one. */
  containers: Container[];
  /** The named groups around it, and its window. */
  place: string;
}

/** `doubtful` is the same leading cells with others changed: only the row's siblings can settle that. */
export type IdentityMatch = "same" | "doubtful" | "different";

const CLOCK = /\d{1,2}:\d\d(:\d\d([.,]\d+)?)?( ?[ap]m)?|\d+([.,]\d+)? ?(%|(ms|s|secs?|seconds?|m|mins?|minutes?|h|hours?)\b)/gi;
const steady = (cell: string): string =>
  cell
    .replace(CLOCK, "")
    .replace(/\bjust now\b|\bago\b/gi, "")
    .trim();
const hasLetters = (cell: string): boolean => /\p{L}/u.test(steady(cell));

/** What a title gains with the first edit. */
const UNSAVED = /^[*•] ?| ?(\*|[[(](changed|modified|unsaved)[\])])(?= [-–—] |$)/i;

function containerOf(node: UiNode): Container[] {
  const dialog = isDialog(node);
  if (!dialog && !node.cells) return [];
  const cells = dialog ? [node.name.replace(UNSAVED, ""), ...(node.cells ?? [])] : (node.cells ?? []);
  return [{ key: node.key, role: node.role, cells: cells.map(squeeze), heading: node.heading, dialog }];
}

/** The cells that identify a row or an item: a card's heading, or a row's cells up to the first word. */
export function leadOf({ heading, cells = [] }: Pick<UiNode, "heading" | "cells">): string[] {
  return heading ? [squeeze(heading)] : leadingCells(cells.map(squeeze));
}

export function identityOf(node: UiNode): Identity {
  const around = ancestorsOf(node);
  const groups = around.filter((above) => above.role === "window" || (above.name && !above.cells && !above.role.endsWith("cell")));
  return {
    role: node.role,
    // A title follows the document, and a row's name is its cells: neither is compared as a name.
    name: node.role === "window" || node.textGrid || node.cells ? "" : node.name,
    id: node.id,
    containers: [node, ...around].flatMap(containerOf),
    place: groups
      .map((above) => (above.role === "window" ? above.key : `${above.role} ${foldName(above.name.replace(UNSAVED, ""))}`))
      .join("\n"),
  };
}

/** The cells up to the first that holds a word: an id and a name, typically. */
export function leadingCells(cells: string[]): string[] {
  const firstWord = cells.findIndex(hasLetters);
  return firstWord < 0 ? cells : cells.slice(0, firstWord + 1);
}

export function isClockLike(cell: string): boolean {
  return steady(cell) !== cell.trim();
}

const COUNTDOWN = /\d+ ?(s|secs?|seconds?)\b/gi;
const sameTexts = (a: string[], b: string[]): boolean => a.length === b.length && a.every((text, index) => text === b[index]);

function compareContainers(shown: Container, now: Container | undefined): IdentityMatch {
  if (!now || shown.role !== now.role) return "different";
  if (sameTexts(shown.cells, now.cells)) return "same";
  if (!shown.dialog) return sameTexts(leadOf(shown), leadOf(now)) ? "doubtful" : "different";
  const [before = [], after = []] = [shown, now].map(({ cells }) => cells.map((cell) => cell.replace(COUNTDOWN, "")));
  // A dialog may get its title a moment after it opens.
  const from = before[0] === "" ? 1 : 0;
  return shown.key === now.key && sameTexts(before.slice(from), after.slice(from)) ? "same" : "different";
}

/** The rows whose later cells changed, which must be compared with their siblings. Undefined if one is clearly a different row. */
export function changedContainers(shown: Identity, now: Identity): Container[] | undefined {
  if (shown.containers.length !== now.containers.length) return undefined;
  const results = shown.containers.map((container, index) => compareContainers(container, now.containers[index]));
  return results.includes("different") ? undefined : now.containers.filter((_, index) => results[index] === "doubtful");
}

export function compareIdentities(shown: Identity, now: Identity): IdentityMatch {
  const renamed = shown.name !== now.name && foldName(shown.name) !== foldName(now.name);
  // A page's script may give a field its suggestions after it was shown.
  const isSameRole = shown.role === now.role || [shown, now].every(({ role }) => ["textbox", "searchbox", "combobox"].includes(role));
  const doubtful = !isSameRole || renamed ? undefined : changedContainers(shown, now);
  if (!doubtful) return "different";
  return doubtful.length > 0 ? "doubtful" : "same";
}

/** Whether another element is an exact stand-in for one that has gone, in the very same dialog. */
export function isExactReplacement(shown: Identity, other: Identity): boolean {
  const dialogs = ({ containers }: Identity): string =>
    containers
      .filter(({ dialog }) => dialog)
      .map(({ key }) => key)
      .join();
  return (
    compareIdentities(shown, other) === "same" && shown.id === other.id && shown.place === other.place && dialogs(shown) === dialogs(other)
  );
}

/** Whether no sibling has the same leading cells. */
export function hasUniqueLead(container: Container, siblings: UiNode[]): boolean {
  const lead = leadOf(container);
  return siblings.every((other) => other.key === container.key || !sameTexts(leadOf(other), lead));
}
