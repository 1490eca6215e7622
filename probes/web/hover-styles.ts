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

/** Undefined for a sheet of another origin, which cannot be read. */
function readableRulesIn(sheet: CSSStyleSheet): StateRule[] | undefined {
  try {
    return stateRulesIn(sheet.cssRules);
  } catch {
    return undefined;
  }
}

/** That of a pseudo-element, such as a slider's thumb, is no selector once its state is gone. */
function canBeTested({ selector }: StateRule): boolean {
  try {
    document.documentElement.matches(selector);
    return true;
  } catch {
    return false;
  }
}

const rulesBySheet = memo((page: Document): (StateRule[] | undefined)[] =>
  rootsOf(page).flatMap((root) => [...root.styleSheets, ...(root.adoptedStyleSheets ?? [])].map(readableRulesIn)),
);

const rulesWhere = (page: Document, passes: (rule: StateRule) => boolean): StateRule[] =>
  rulesBySheet(page).flatMap((rules = []) => rules.filter((rule) => passes(rule) && canBeTested(rule)));

/** The rules that make something opaque. Undefined if a sheet that cannot be read may have more. */
export const fadingInRules = memo((page: Document): StateRule[] | undefined =>
  rulesBySheet(page).includes(undefined) ? undefined : rulesWhere(page, ({ style }) => style.opacity !== "" && style.opacity !== "0"),
);

const PLACING = ["position", "left", "right", "top", "height", "max-height", "transform", "clip", "clip-path"];

/** The rules by which the pointer displays something, or brings it into sight. */
export const showingRules = memo((page: Document): StateRule[] =>
  rulesWhere(page, ({ written, style }) => {
    const displays = !["", "none"].includes(style.display) || style.visibility === "visible";
    return written.includes(":hover") && (displays || PLACING.some((name) => style.getPropertyValue(name)));
  }),
);
