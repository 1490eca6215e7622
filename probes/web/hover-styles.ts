// What the page's style sheets would do under the pointer or the focus.
import { rootsOf } from "./dom.ts";
import { memo } from "./memo.ts";

const STATE = /\\.|:(hover|focus-within|focus-visible|focus)\b/g;

interface StateRule {
  written: string;
  /** The selector as if every element had the pointer and the focus. */
  selector: string;
  style: CSSStyleDeclaration;
}

function stateRulesIn(rules: CSSRuleList, outer = ""): StateRule[] {
  return [...rules].flatMap((rule) => {
    const written = rule instanceof CSSStyleRule ? rule.selectorText.replaceAll("&", `:is(${outer || "*"})`) : outer;
    const selector = written.replace(STATE, (text, state) => (state ? ":nth-child(n)" : text));
    return [
      ...("style" in rule && selector !== written ? [{ written, selector, style: rule.style as CSSStyleDeclaration }] : []),
      ...("cssRules" in rule ? stateRulesIn(rule.cssRules as CSSRuleList, written) : []),
    ];
  });
}

/** Undefined if a style sheet cannot be read. */
const stateRulesOf = memo((page: Document): StateRule[] | undefined => {
  try {
    return rootsOf(page).flatMap((root) =>
      [...root.styleSheets, ...(root.adoptedStyleSheets ?? [])].flatMap((sheet) => stateRulesIn(sheet.cssRules)),
    );
  } catch {
    // The sheet is another origin's.
    return undefined;
  }
});

/** The rules that make something opaque. */
export const fadingInRules = memo((page: Document): StateRule[] | undefined =>
  stateRulesOf(page)?.filter(({ style }) => style.opacity && style.opacity !== "0"),
);

const PLACING = ["position", "left", "right", "top", "height", "max-height", "transform", "clip", "clip-path"];

/** The rules by which the pointer displays something, or brings it into sight. */
export const showingRules = memo(
  (page: Document): StateRule[] =>
    stateRulesOf(page)?.filter(
      ({ written, style }) =>
        written.includes(":hover") &&
        ((style.display && style.display !== "none") ||
          style.visibility === "visible" ||
          PLACING.some((name) => style.getPropertyValue(name))),
    ) ?? [],
);
