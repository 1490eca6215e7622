import { squeeze } from "../text/squeeze.ts";
import type { UiNode } from "./node.ts";

// Whether a field holds what was put in. A field may add punctuation, spacing, case, a currency, a unit and trailing zeros.

const lines = (text: string): string => text.replace(/\r\n?/g, "\n").normalize("NFC");
const essence = (text: string): string =>
  text
    .normalize("NFC")
    .replace(/[\s\-–().,/:_+']/g, "")
    .toLowerCase();
const digitsOf = (text: string): string => text.replace(/\D/g, "");

/** From this many digits on, separators are only there for reading. */
const LONG_NUMBER = 7;

const AFFIX = String.raw`[\p{L}\p{Sc}%‰°/²³]{0,12}\.?`;
const AMOUNT = new RegExp(String.raw`^([-−+]?)\s*((?!\.)${AFFIX})\s*([-−+]?)\s*([.,]?\d(?:[\d.,'’\s]*\d)?)\s*(${AFFIX})$`, "u");
const PLAIN_AMOUNT = /^([-−+]?)()()([.,]\d+)()$/;

interface Amount {
  /** A number such as `1,500` has two. */
  readings: { value: number; fraction: string }[];
  digits: string;
  number: string;
  affix: string;
}

/** A number with its currency or unit. Undefined for other text, such as a date or a telephone number. */
function amountIn(text: string): Amount | undefined {
  const [, before = "", prefix = "", after = "", number, suffix = ""] = PLAIN_AMOUNT.exec(text.trim()) ?? AMOUNT.exec(text.trim()) ?? [];
  if (number === undefined) return undefined;
  const sign = /[-−]/.test(before + after) ? -1 : 1;
  const readings = [".", ","].flatMap((point) => {
    const [whole = "", fraction = "", more] = number.split(point);
    const isGrouped = /^\d*$|^[1-9]\d{0,2}(\D\d{2,3})*\D\d{3}$/.test(whole);
    return isGrouped && more === undefined && /^\d*$/.test(fraction)
      ? [{ value: sign * Number(`${digitsOf(whole)}.${fraction}0`), fraction }]
      : [];
  });
  const digits = digitsOf(number.replace(/^[.,]/, "0"));
  return readings.length > 0 ? { readings, digits, number, affix: `${prefix}${suffix}`.toLowerCase() } : undefined;
}

function isSameAmount(wanted: Amount, actual: Amount): boolean {
  const zeros = actual.digits.slice(wanted.digits.length);
  if (!actual.digits.startsWith(wanted.digits) || !/^0*$/.test(zeros) || !actual.affix.includes(wanted.affix)) return false;
  // 5 that shows as 5,000 has more likely been multiplied than padded.
  if (zeros && /^[1-9]\d{0,2},\d{3}$/.test(actual.number) && !wanted.number.includes(",")) return false;
  return actual.readings.some(
    ({ value, fraction }) => fraction.length >= zeros.length && wanted.readings.some((own) => own.value === value),
  );
}

/** Whether `actual` is `wanted` with nothing but these characters put in between. */
function onlyAdds(wanted: string, actual: string, addable: RegExp): boolean {
  const characters = [...wanted];
  let at = 0;
  for (const character of actual) {
    if (character === characters[at]) at++;
    else if (!addable.test(character)) return false;
  }
  return at === characters.length;
}

/** Whether a text field holds what was put in, at most reformatted: nothing dropped, changed, or left from before. */
export function holdsText(wanted: string, actual: string, before: string): boolean {
  if (lines(actual) === lines(wanted)) return true;
  if (!essence(wanted)) return !essence(actual) && (!wanted.trim() || actual.includes(wanted.trim()));
  // A mask's own characters, such as a country code, were there before.
  const characters = [...wanted];
  if (before.includes("__") && essence(before.replace(/_/g, () => characters.shift() ?? "")) === essence(actual) && characters.length === 0)
    return true;
  const [asked, shown] = [amountIn(wanted), amountIn(actual)];
  if (asked && shown) {
    const isLeftOver = !/\d/.test(before) && /\p{L}/u.test(before) && shown.affix !== asked.affix && actual.includes(before.trim());
    // Letters next to a number that has some already are no unit.
    const keepsLetters = !/\p{L}/u.test(asked.affix) || essence(actual).replace(/\P{L}/gu, "") === essence(wanted).replace(/\P{L}/gu, "");
    return isSameAmount(asked, shown) && !isLeftOver && keepsLetters;
  }
  const [own = "", other = ""] = [wanted, actual].map((text) => squeeze(text).toLowerCase());
  if (/^[-−]/.test(own) !== /^[-−]/.test(other)) return false;
  const isDigitGroups = /^[\d\s\-–().,/:+]+$/.test(own) && !asked?.readings.every(({ fraction }) => fraction);
  // A mask may set the groups of a date or a telephone number apart in its own way. Brackets round it all are a sign.
  const keepsGroups =
    digitsOf(own).length >= LONG_NUMBER || other.split(/\D+/).filter(Boolean).length >= own.split(/\D+/).filter(Boolean).length;
  if (isDigitGroups)
    return keepsGroups && essence(other) === essence(own) && (!shown || !/[.,]/.test(own + other)) && !/^\([^()]*\)$/.test(other);
  if (asked && !/\p{L}/u.test(own)) return false;
  // The spaces in a code such as an IBAN are only for reading.
  const isCode = /\d/.test(own) && /^[a-z\d ]+$/i.test(wanted) && !/[a-z]{5}/.test(wanted);
  const hasSameNumbers =
    isCode ||
    (own.match(/\d+([.,]\d+)*/g) ?? []).join("|") === (other.match(/\d+([.,]\d+)*/g) ?? []).join("|") ||
    !/\d[.,]\d/.test(own + other);
  return hasSameNumbers && onlyAdds(isCode ? own.replaceAll(" ", "") : own, other, /[\s\-–.,/:_]/);
}

/** A control whose text is only a way of showing a number or a date. */
export function hasTypedValue({ role, rawValue }: UiNode): boolean {
  return role === "spinbutton" || role === "slider" || rawValue !== undefined;
}

const groupsOf = (text: string): string =>
  (text.toLowerCase().match(/\d+|\p{L}+/gu) ?? []).map((group) => group.replace(/^0+(?=\d)/, "")).join();

/** Whether a spin box, slider or date has this value, whatever its format. */
export function hasValue(wanted: string, { value = "", rawValue }: Pick<UiNode, "value" | "rawValue">): boolean {
  const asked = amountIn(wanted);
  if (!asked)
    return [value, rawValue].some(
      (text) => text !== undefined && groupsOf(text) === groupsOf(wanted) && /^-/.test(text) === /^-/.test(wanted),
    );
  // The toolkit's own number settles which reading of the text is right.
  const exact = Number(rawValue || Number.NaN);
  const held = Number.isNaN(exact) ? (amountIn(value)?.readings.map((reading) => reading.value) ?? []) : [exact];
  const isSame = (a: number, b: number): boolean => Math.abs(a - b) <= 1e-9 * Math.max(Math.abs(a), Math.abs(b));
  const meant =
    /^[-+]?\d*\.\d+$/.test(wanted.trim()) && !Number.isNaN(exact) ? [Number(wanted)] : asked.readings.map((reading) => reading.value);
  return meant.some((own) => held.some((other) => isSame(own, other)));
}

/** Whether the digits typed into a date or a time are its parts, in whatever order the field has them. */
export function gainedDate(typed: string, iso: string): boolean {
  const fits = (rest: string, parts: string[]): boolean =>
    rest === "" ||
    parts.some((part, index) => {
      const spellings = [part, part.replace(/^0/, ""), ...(/[ap]/i.test(typed) ? [String(Number(part) % 12 || 12).padStart(2, "0")] : [])];
      return spellings.some((spelling) => rest.startsWith(spelling) && fits(rest.slice(spelling.length), parts.toSpliced(index, 1)));
    });
  return iso !== "" && fits(digitsOf(typed), iso.match(/\d+/g) ?? []);
}

/** Whether typed text arrived in a field: at the caret, or over a selection if there may have been one. */
export function gainedText(typed: string, actual: string, before: string, mayBeSelected = true): boolean {
  if (!essence(typed)) return actual !== before;
  if ((mayBeSelected || !/[\p{L}1-9]/u.test(before)) && holdsText(typed, actual, before)) return true;
  if (actual === before) return false;
  const [text, now, old] = [lines(typed), lines(actual), lines(before)];
  for (let at = now.indexOf(text); at >= 0; at = now.indexOf(text, at + 1))
    if (
      old.startsWith(now.slice(0, at)) &&
      old.endsWith(now.slice(at + text.length)) &&
      (now.length - text.length === old.length || (mayBeSelected && now.length - text.length < old.length))
    )
      return true;
  // A minus that was typed is no separator that a long number could do without.
  if (/^[-−]/.test(text) && now.split(/[-−]/).length <= old.split(/[-−]/).length) return false;
  // The field has reformatted it all. The caret was at one end, or else where the two texts part.
  let common = 0;
  while (common < old.length && old[common] === now[common]) common++;
  return [old.length, 0, common].some((at) => holdsText(`${old.slice(0, at)}${text}${old.slice(at)}`.replaceAll("_", ""), now, before));
}
