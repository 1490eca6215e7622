// What to put into a field.
import type { UiNode } from "../core/model/node.ts";
import { has } from "../core/model/node.ts";

const BY_LABEL: [RegExp, string][] = [
  [/e-?mail/, "ada@example.com"],
  [/pass(word|phrase)/, "Expl0re-Pass!9"],
  [/\b(url|website|link|homepage)\b/, "https://example.com/"],
  [/phone|mobile|\btel\b/, "5551234567"],
  [/zip|post(al)? ?code/, "12345"],
  [/card number/, "4242424242424242"],
  [/\bdate\b|birthday/, "2024-05-17"],
  [/\byear\b/, "2024"],
  [/\bage\b/, "30"],
  [/\bport\b/, "8080"],
  [/amount|price|quantity|\bqty\b|count\b|number|size|width|height|total|divisor|percent/, "3"],
];

const BY_TYPE: Record<string, string> = {
  email: "ada@example.com",
  url: "https://example.com/",
  tel: "5551234567",
  password: "Expl0re-Pass!9",
  date: "2024-05-17",
  time: "10:30",
  month: "2024-05",
  week: "2024-W20",
  "datetime-local": "2024-05-17T10:30",
  color: "#336699",
};

/** The toolkits' properties that tell what a field takes. */
export const LIMIT_PROPERTIES = ["type", "min", "max", "minimum", "maximum", "from", "to", "minlength", "maxlength", "maxLength"];

function rangeOf({ props = {} }: UiNode): { least?: number; most?: number } {
  const first = (...names: string[]): number | undefined => names.map((name) => Number.parseFloat(props[name] ?? "")).find(Number.isFinite);
  return { least: first("min", "minimum", "from"), most: first("max", "maximum", "to") };
}

const isNumeric = ({ role }: UiNode): boolean => role === "spinbutton" || role === "slider";

/** A value that should pass the field's checks. */
export function validValue(field: UiNode): string {
  const { props = {}, name, id = "" } = field;
  if (isNumeric(field)) {
    const { least = Number.NEGATIVE_INFINITY, most = Number.POSITIVE_INFINITY } = rangeOf(field);
    return String(Math.min(most, Math.max(least, 3)));
  }
  const byLabel = BY_LABEL.find(([label]) => label.test(`${name} ${id}`.toLowerCase()))?.[1];
  const value = BY_TYPE[has(field, "password") ? "password" : (props.type ?? "")] ?? byLabel ?? "Ada Lovelace";
  const longest = Number(props.maxlength ?? props.maxLength);
  return value.padEnd(Number(props.minlength) || 0, "a").slice(0, longest > 0 ? longest : undefined);
}

/** Values that programs often forget. */
export function edgeValues(field: UiNode): string[] {
  if (!isNumeric(field))
    return has(field, "password") || field.rawValue !== undefined
      ? [""]
      : ["", "0", "-1", "x".repeat(300), "Zoë 日本語 مرحبا", `'"<b>%s\\`, "99999999999"];
  const { least = -1, most = 999_999 } = rangeOf(field);
  return [...new Set([least, most, ...(least < 0 && most > 0 ? [0] : [])])].map(String);
}
