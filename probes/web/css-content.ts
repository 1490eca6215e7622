// The text that a style sheet puts before or after an element.
import { styleOf } from "./geometry.ts";
import { memo } from "./memo.ts";

type Pseudo = "::before" | "::after";

const TOKENS = /url\("(?:[^"\\]|\\.)*"\)|counters?\(([\w-]+)[^)]*\)|"((?:[^"\\]|\\.)*)"|\//gs;

const unescaped = (text: string): string =>
  text.replace(/\\(?:([\da-f]{1,6}) ?|(.))/gis, (_, code?: string, character = "") =>
    code ? String.fromCodePoint(Number.parseInt(code, 16)) : character,
  );

/** No API tells a counter's value, so it is counted over the element's ancestors and their earlier siblings. */
function counterAt(element: Element, pseudo: Pseudo, name: string): number {
  const styles = [getComputedStyle(element, pseudo)];
  for (let each: Element | null = element; each; each = each.previousElementSibling ?? each.parentElement) {
    if (each !== element || pseudo === "::after") styles.push(getComputedStyle(each, "::before"));
    styles.push(styleOf(each));
  }
  const amountIn = (list: string): number | undefined => {
    const words = list.split(" ");
    return words.includes(name) ? Number(words[words.indexOf(name) + 1]) : undefined;
  };
  return styles.reduceRight(
    (value, { counterReset, counterIncrement, counterSet }) =>
      amountIn(counterSet) ?? (amountIn(counterReset) ?? value) + (amountIn(counterIncrement) ?? 0),
    0,
  );
}

/** What is narrower is an icon. */
const NARROWEST_MESSAGE = 24;

/** The words that a style sheet puts into an empty element, such as "No items yet". In an editor they are only a placeholder. */
export const cssMessageOf = memo((element: Element): string => {
  const isEmpty = element instanceof HTMLElement && !element.firstElementChild && !element.textContent?.trim();
  if (!isEmpty || !/^(div|p|span|ul|ol|section)$/.test(element.localName)) return "";
  if (element.offsetWidth < NARROWEST_MESSAGE || element.isContentEditable) return "";
  const words = (["::before", "::after"] as const).map((pseudo) => {
    const text = cssContentOf(element, pseudo);
    if (!/\p{L}{2}/u.test(text)) return "";
    // A tool tip waits there for the pointer, transparent or shrunk to nothing.
    const { fontFamily, opacity, scale, transform } = getComputedStyle(element, pseudo);
    return opacity === "0" || scale === "0" || transform.startsWith("matrix(0, 0, 0, 0,") || /icon|symbol|awesome/i.test(fontFamily)
      ? ""
      : text;
  });
  return words.join(" ").replace(/\s+/g, " ").trim();
});

export function cssContentOf(element: Element, pseudo: Pseudo): string {
  const style = getComputedStyle(element, pseudo);
  const { content } = style;
  // Text that is not shown, as a bold copy that only reserves its width, names nothing.
  if (content === "none" || content === "normal" || style.display === "none" || style.visibility !== styleOf(element).visibility) return "";
  let [text, isApart] = ["", style.display !== "inline"];
  for (const [token, counter, string = ""] of content.matchAll(TOKENS)) {
    // What follows a slash is the alternative text.
    if (token === "/") [text, isApart] = ["", true];
    else text += counter ? counterAt(element, pseudo, counter) : unescaped(string);
  }
  return isApart && text ? ` ${text} ` : text;
}
