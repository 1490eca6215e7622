import { isControl, isItem } from "../model/node.ts";
import type { Line } from "./outline.ts";

export interface Diff {
  appeared: Line[];
  changed: { before: Line; after: Line }[];
  went: Line[];
}

function groupedBy(lines: Line[], signatureOf: (line: Line) => string): Map<string, Line[]> {
  const groups = new Map<string, Line[]>();
  for (const line of lines) {
    const signature = signatureOf(line);
    const group = groups.get(signature) ?? [];
    groups.set(signature, group);
    group.push(line);
  }
  return groups;
}

/** For each line, the heading of its card, or else the last heading before it. */
function sectionsOf(lines: Line[]): [Line, string][] {
  let section = "";
  return lines.map((line) => {
    section = line.node.heading ?? (line.node.role === "heading" ? line.node.name : section);
    return [line, section];
  });
}

/** The elements that now show another item than before. Some toolkits know an item only by its place, which an insertion shifts. */
function shiftedItems(before: Line[], after: Line[]): Set<string> {
  const namesIn = (lines: Line[]): Map<string, string> =>
    new Map(lines.flatMap(({ node, note }) => (!note && node.name && isItem(node) ? [[node.key, node.name]] : [])));
  const [old, fresh] = [namesIn(before), namesIn(after)];
  const differing = (own: Map<string, string>, other: Map<string, string>): [string, string][] =>
    [...own].filter(([key, name]) => other.get(key) !== name);
  const [left, arrived] = [differing(old, fresh), differing(fresh, old)];
  const [leftNames, arrivedNames] = [new Set(left.map(([, name]) => name)), new Set(arrived.map(([, name]) => name))];
  return new Set([...left, ...arrived].filter(([, name]) => leftNames.has(name) && arrivedNames.has(name)).map(([key]) => key));
}

/**
 * What differs between two outlines. Lines pair up by element first, and then by their words,
 * so that a part which the app drew anew, exactly as it was, is no change.
 */
export function diffLines(before: Line[], after: Line[], wordsOf: (line: Line) => string): Diff {
  const old = new Map(before.filter((line) => !line.note).map((line) => [line.node.key, line]));
  const changed: Diff["changed"] = [];
  const fresh: Line[] = [];
  const shifted = shiftedItems(before, after);
  for (const line of after.filter(({ note }) => !note)) {
    const was = shifted.has(line.node.key) ? undefined : old.get(line.node.key);
    if (was) old.delete(line.node.key);
    if (!was) fresh.push(line);
    else if (wordsOf(was) !== wordsOf(line)) changed.push({ before: was, after: line });
  }
  const sections = new Map([...sectionsOf(before), ...sectionsOf(after)]);
  // A control with no name is known by the line before it, which is often its label.
  const leads = new Map([before, after].flatMap((lines) => lines.map((line, at) => [line, lines[at - 1]?.node.name] as const)));
  const leadOf = (line: Line): string | undefined => (isControl(line.node) && !line.node.name ? leads.get(line) : "");
  const inPlace = (line: Line): string => `${line.above?.node.role} ${line.above?.node.cells?.join()}\n${leadOf(line)}\n${wordsOf(line)}`;
  let [appeared, went] = [fresh, [...old.values()]];
  // Cards have like parts, which pair up under the same heading first.
  for (const signatureOf of [(line: Line): string => `${sections.get(line)}\n${inPlace(line)}`, inPlace]) {
    const unpaired = groupedBy(went, signatureOf);
    appeared = appeared.filter((line) => unpaired.get(signatureOf(line))?.shift() === undefined);
    const left = new Set([...unpaired.values()].flat());
    went = went.filter((line) => left.has(line));
  }
  // An item may have been shifted and changed at once, as by losing the selection.
  for (const was of went.filter(({ node }) => shifted.has(node.key))) {
    const now = appeared.find(({ node }) => shifted.has(node.key) && node.role === was.node.role && node.name === was.node.name);
    if (!now) continue;
    changed.push({ before: was, after: now });
    [appeared, went] = [appeared.filter((line) => line !== now), went.filter((line) => line !== was)];
  }
  // What is in a new node is new, whatever it is like.
  const isNew = new Set(appeared);
  for (const line of fresh) if (line.above && isNew.has(line.above)) isNew.add(line);
  return { appeared: fresh.filter((line) => isNew.has(line)), changed, went };
}

/** Where the lines under one node are in another order now, as after a sort or a drag, the first that is out of its old one. */
export function firstMoved(before: Line[], after: Line[], wordsOf: (line: Line) => string): Line[] {
  const inPlace = (line: Line): string => `${line.above?.node.role} ${line.above?.node.name}\n${wordsOf(line)}`;
  const [old, fresh] = [groupedBy(before, inPlace), groupedBy(after, inPlace)];
  const places = new Map(before.map((line, place) => [line, place]));
  const oldPlaces = new Map<Line, number>();
  for (const [words, [line, twin]] of fresh) {
    const [was, oldTwin] = old.get(words) ?? [];
    // Lines that read the same cannot be told apart.
    if (line && was && !twin && !oldTwin) oldPlaces.set(line, places.get(was) ?? 0);
  }
  return [...groupedBy([...oldPlaces.keys()], (line) => line.above?.node.key ?? "").values()].flatMap((group) => {
    const formerly = [...group].sort((a, b) => (oldPlaces.get(a) ?? 0) - (oldPlaces.get(b) ?? 0));
    return group.find((line, index) => line !== formerly[index]) ?? [];
  });
}
