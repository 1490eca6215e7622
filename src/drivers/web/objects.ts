import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Script } from "node:vm";
import type { AxeResults } from "axe-core";
import { PalpaError } from "../../core/errors.ts";
import type { AccessibilityFinding, ObjectAccess, ObjectValue } from "../../core/model/capabilities.ts";
import { BlockedByDialog } from "../../core/model/driver.ts";
import type { UiNode } from "../../core/model/node.ts";
import { firstLineOf } from "./launch.ts";
import { goneError, isNavigationRace, PROBE, type Tab } from "./tab.ts";

/** axe takes seconds for each thousand elements. */
const AUDIT_ELEMENTS = 3000;

function bodyOf(source: string): string {
  const asExpression = `return (${source.replace(/;\s*$/, "")}\n)`;
  try {
    new Script(`async () => { ${asExpression} }`);
    return asExpression;
  } catch {
    return source;
  }
}

async function runScript(tab: Tab, node: UiNode | undefined, source: string): Promise<ObjectValue> {
  const frame = node ? tab.frameFor(node) : tab.page.mainFrame();
  await tab.ask(frame, "start");
  const element = node ? `${PROBE}.elementAt(${JSON.stringify(node.key)})` : "undefined";
  const call = `(async (element) => { ${bodyOf(source)}\n})(${element}).then((value) => (${PROBE}.clearMemos(), JSON.stringify(${PROBE}.toValue(value))))`;
  try {
    return JSON.parse(await tab.unlessBlocked(() => frame.evaluate<string>(call)));
  } catch (error) {
    // A script that opens a dialog or leaves the page has run, and has no result.
    if (error instanceof BlockedByDialog || isNavigationRace(error)) return null;
    throw new PalpaError("bad_input", `The script failed: ${firstLineOf(error)}. Mend it and run it again.`);
  }
}

export function objectsOf(tabOf: (node: UiNode | undefined) => Tab): ObjectAccess {
  const present = async <T>(answer: Promise<T | undefined>): Promise<T> => (await answer) ?? Promise.reject(goneError());
  const frameOf = (node: UiNode | undefined): ReturnType<Tab["frameFor"]> =>
    node ? tabOf(node).frameFor(node) : tabOf(node).page.mainFrame();
  return {
    props: (node) => present(tabOf(node).ask(frameOf(node), "props", node.key)),
    methods: (node) => present(tabOf(node).ask(frameOf(node), "methods", node.key)),
    html: (node) => present(tabOf(node).ask(frameOf(node), "html", node?.key)),
    async set(node, property, text) {
      const { value, took } = await present(tabOf(node).askOnce(frameOf(node), "set", node.key, property, text));
      if (took) return value;
      throw new PalpaError("not_applied", `${property} is ${JSON.stringify(value)} after it was set. Check that it can be written.`);
    },
    call: async (node, method, args) => (await tabOf(node).askOnce(frameOf(node), "call", node.key, method, args)) ?? null,
    script: (node, source) => runScript(tabOf(node), node, source),
  };
}

export async function audit(tab: Tab): Promise<AccessibilityFinding[]> {
  const axe = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
  const evaluate = <T>(source: string): Promise<T> => tab.unlessBlocked(() => tab.page.evaluate<T>(source));
  if ((await evaluate<number>("document.getElementsByTagName('*').length")) > AUDIT_ELEMENTS) return [];
  const options = JSON.stringify({ resultTypes: ["violations"], iframes: false, runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"] });
  const violations: AxeResults["violations"] = JSON.parse(
    await evaluate(`${axe};axe.run(${options}).then((results) => JSON.stringify(results.violations))`),
  );
  return violations.map(({ id, impact, help, nodes }) => ({
    rule: id,
    impact: impact ?? "minor",
    summary: `${help}.`,
    elements: nodes.slice(0, 20).map(({ target }) => `css=${target.join(" ")}`),
  }));
}
