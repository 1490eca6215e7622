import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { AxeResults } from "axe-core";
import type { AccessibilityFinding } from "../../core/model/capabilities.ts";
import type { Tab } from "./tab.ts";

/** axe takes seconds for each thousand elements. */
const AUDIT_ELEMENTS = 3000;

/** The rules that compare colours are slow, and what they find is never critical. */
const WITHOUT_COLOURS = { "color-contrast": { enabled: false }, "link-in-text-block": { enabled: false } };

export async function audit(tab: Tab, onlyCritical = false): Promise<AccessibilityFinding[]> {
  const axe = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
  const evaluate = <T>(source: string): Promise<T> => tab.unlessBlocked(() => tab.page.evaluate<T>(source));
  if ((await evaluate<number>("document.getElementsByTagName('*').length")) > AUDIT_ELEMENTS) return [];
  const options = JSON.stringify({
    resultTypes: ["violations"],
    iframes: false,
    rules: onlyCritical ? WITHOUT_COLOURS : {},
    runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"],
  });
  const violations: AxeResults["violations"] = JSON.parse(
    await evaluate(`${axe};axe.run(${options}).then((results) => JSON.stringify(results.violations))`),
  );
  return violations
    .filter(({ impact }) => !onlyCritical || impact === "critical")
    .map(({ id, impact, help, nodes }) => ({
      rule: id,
      impact: impact ?? "minor",
      summary: `${help}.`,
      elements: nodes.slice(0, 20).map(({ target }) => `css=${target.join(" ")}`),
    }));
}
