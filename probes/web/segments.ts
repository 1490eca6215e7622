// A date or time field that is a group of spin buttons, one for each segment.
import { squeeze } from "../../src/core/text/squeeze.ts";
import { memo } from "./memo.ts";

const SEGMENT = "[role=spinbutton]:not(input)";
const ISO_DATE = /^\d{4}-\d\d?-\d\d?(?!\d)/;
const LONGEST_MONTH = 31;

/** What to type into a segment. With no text, it is emptied. */
export interface SegmentEntry {
  segment: Element;
  text: string;
}

export const textOfSegment = (segment: Element): string => squeeze(segment.textContent ?? "");
const limitOf = (segment: Element): number => Number(segment.getAttribute("aria-valuemax"));
const isYear = (segment: Element): boolean => limitOf(segment) >= 1000;

/** From the first segment to the last. */
function shownFrom([first, ...rest]: Element[]): string {
  const range = new Range();
  if (first) range.selectNode(first);
  if (rest.length > 0) range.setEndAfter(rest.at(-1) as Element);
  return squeeze(range.toString());
}

/** None unless the element is such a field. Spin buttons that have labels or buttons between them are fields of their own. */
export const segmentsOf = memo((field: Element): Element[] => {
  if (field.getAttribute("role") !== "group") return [];
  const segments = [...field.querySelectorAll(SEGMENT)].filter((segment) => segment.closest("[role=group]") === field);
  const isTyped = segments.every((segment) => segment.matches("[contenteditable],[aria-readonly=true],[aria-disabled=true]"));
  const letters = (text: string): number => text.replace(/[^\p{L}\d]/gu, "").length;
  // Japanese and Korean have a letter after each number.
  const isDense = (): boolean => letters(shownFrom(segments)) - letters(segments.map(textOfSegment).join("")) <= segments.length;
  return segments.length > 1 && isTyped && isDense() ? segments : [];
});

export function followsSegments(element: Element | null): boolean {
  const before = element?.previousElementSibling;
  return Boolean(before && (before.matches(SEGMENT) || before.querySelector(SEGMENT)));
}

/** The year, the month and the day, and then the time. Undefined for a field that does not start with one date. */
function inIsoOrder(segments: Element[]): Element[] | undefined {
  const [month, day, year] = segments.slice(0, 3).sort((a, b) => limitOf(a) - limitOf(b));
  const time = segments.slice(3);
  const isDate = month && day && year && limitOf(month) === 12 && limitOf(day) <= LONGEST_MONTH && isYear(year);
  return isDate && !time.some(isYear) ? [year, month, day, ...time] : undefined;
}

/** With its placeholders, where it is empty. */
export const formatOf = memo((field: Element): string => shownFrom(segmentsOf(field)));

/** What it shows, or nothing while it has only placeholders. */
export const segmentedValue = (field: Element): string => (/\d/.test(formatOf(field)) ? formatOf(field) : "");

/** The value with its date in ISO's order. */
export function isoValue(field: Element): string {
  const segments = inIsoOrder(segmentsOf(field));
  if (!segments || !segmentedValue(field)) return segmentedValue(field);
  const date = segments.slice(0, 3).map((each) => (each.getAttribute("aria-valuenow") ?? textOfSegment(each)).padStart(2, "0"));
  // A library may give the number of today for a segment that is empty.
  const isWhole = segments.every((each) => /\d/.test(textOfSegment(each)) || each.getAttribute("aria-valuetext") !== "Empty");
  return isWhole ? `${date.join("-")} ${shownFrom(segments.slice(3))}`.trim() : segmentedValue(field);
}

/** In the order of typing: the year and the month come first, as they limit the day. Undefined if the text does not fit the segments. */
export function entriesFor(field: Element, text: string): SegmentEntry[] | undefined {
  const shown = segmentsOf(field);
  if (!text) return shown.toReversed().map((segment) => ({ segment, text }));
  const iso = inIsoOrder(shown);
  const given = (ISO_DATE.test(text) && iso) || shown;
  const words = text.match(/\d+|\p{L}+/gu) ?? [];
  const pieces = words.length > given.length ? words.filter((word) => !/^\p{Lo}$/u.test(word)) : words;
  const entries = (iso ?? shown).map((segment) => ({ segment, text: pieces[given.indexOf(segment)] ?? "" }));
  // The year 24 is not 2024.
  return pieces.length === given.length && entries.every((entry) => !isYear(entry.segment) || entry.text.length >= 4) ? entries : undefined;
}
