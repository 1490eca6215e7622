import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { AxeResults } from "axe-core";
import type { AccessibilityFinding } from "../../core/model/capabilities.ts";
import type { Tab } from "./tab.ts";

/** axe takes seconds for each thousand elements. */
const AUDIT_ELEMENTS = 3000;

/** Source that turns off the other rules, which take most of axe's time. `getRules` does not tell a rule's impact. */
const ONLY_CRITICAL = `Object.fromEntries(axe._audit.rules.filter(({ impact }) => impact !== "critical").map(({ id }) => [id, { enabled: false }]))`;

export async function audit(tab: Tab, onlyCritical = false): Promise<AccessibilityFinding[]> {
  const axe = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
  const evaluate = <T>(source: string): Promise<T> => tab.unlessBlocked(() => tab.page.evaluate<T>(source));
  if ((await evaluate<number>("document.getElementsByTagName('*').length")) > AUDIT_ELEMENTS) return [];
  const options = JSON.stringify({
    resultTypes: ["violations"],
    iframes: false,
    runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"],
  });
  const run = `axe.run({ ...${options}, rules: ${onlyCritical ? ONLY_CRITICAL : "{}"} })`;
  const violations: AxeResults["violations"] = JSON.parse(
    await evaluate(`${axe};${run}.then((results) => JSON.stringify(results.violations))`),
  );
  return violations.map(({ id, impact, help, nodes }) => ({
    rule: id,
    impact: impact ?? "minor",
    summary: `${help}.`,
    elements: nodes.slice(0, 20).map(({ target }) => `css=${target.join(" ")}`),
  }));
}
