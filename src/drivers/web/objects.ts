import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { Program } from "acorn";
import type { AxeResults } from "axe-core";
import { PalpaError } from "../../core/errors.ts";
import type { AccessibilityFinding, ObjectAccess, ObjectValue } from "../../core/model/capabilities.ts";
import { BlockedByDialog } from "../../core/model/driver.ts";
import { has, type UiNode } from "../../core/model/node.ts";
import { inspectIn } from "./frames.ts";
import { firstLineOf } from "./launch.ts";
import { HOOKS } from "./scripts.ts";
import { goneError, isNavigationRace, type Tab } from "./tab.ts";

/** axe takes seconds for each thousand elements. */
const AUDIT_ELEMENTS = 3000;

/** A script as the body of a function that returns the value of its last statement. */
async function bodyOf(source: string): Promise<string> {
  const { parse } = await import("acorn");
  const statementsOf = (text: string): Program["body"] =>
    parse(text, { ecmaVersion: "latest", allowReturnOutsideFunction: true, allowAwaitOutsideFunction: true }).body;
  const asExpression = `return (${source.replace(/;\s*$/, "")}\n)`;
  try {
    // As a statement, `{ a: 1 }` would be a block.
    if (statementsOf(asExpression).length === 1) return asExpression;
  } catch {
    // It is no single expression.
  }
  const endsOf = (statement: Program["body"][number] | null | undefined): number[] => {
    if (statement?.type === "ExpressionStatement") return [statement.start];
    if (statement?.type === "BlockStatement") return endsOf(statement.body.findLast(({ type }) => type !== "EmptyStatement"));
    if (statement?.type === "IfStatement") return [statement.alternate, statement.consequent].flatMap(endsOf);
    return statement?.type === "TryStatement" ? [statement.handler?.body, statement.block].flatMap(endsOf) : [];
  };
  const last = statementsOf(source).findLast(({ type }) => type !== "EmptyStatement");
  return endsOf(last).reduce((body, at) => `${body.slice(0, at)} return ${body.slice(at)}`, source);
}

/** An argument as source, in which a node is its element. */
const argumentSource = (value: ObjectValue): string =>
  value !== null && typeof value === "object" && "$node" in value
    ? `${HOOKS}.elementAt(${JSON.stringify(Reflect.get(Object(value.$node), "key"))})`
    : JSON.stringify(value);

/** Runs the body of a function of `element` in the page's own world. */
async function inPage(tab: Tab, node: UiNode | undefined, body: string): Promise<ObjectValue> {
  const frame = node ? tab.frameFor(node) : tab.main;
  const element = node ? argumentSource({ $node: node }) : "void 0";
  const run = `${HOOKS}.toJson(await (async (element) => { ${body}\n})(element))`;
  const json = await tab.unlessBlocked(() =>
    frame.evaluateInPage(`(async (element) => ${node ? 'element === void 0 ? "" : ' : ""}${run})(${element})`),
  );
  if (!json) throw goneError();
  const described: Promise<unknown>[] = [];
  const value: ObjectValue = JSON.parse(json, (_, each: unknown) => {
    const key: unknown = Reflect.get(Object(each), "$key");
    if (typeof key !== "string") return each;
    const holder: { $node?: UiNode; detached?: string } = {};
    described.push(
      inspectIn(tab, frame, key).then(($node) =>
        Object.assign(holder, $node ? { $node } : { detached: "an element that is not in the page" }),
      ),
    );
    return holder;
  });
  await Promise.all(described);
  return value;
}

/** Runs code that may change the page. */
async function act(tab: Tab, node: UiNode | undefined, body: () => Promise<string> | string, what: string): Promise<ObjectValue> {
  await tab.ask(node ? tab.frameFor(node) : tab.main, "start");
  try {
    return await inPage(tab, node, await body());
  } catch (error) {
    if (error instanceof PalpaError) throw error;
    // Code that opens a dialog or leaves the page has run, and has no result.
    if (error instanceof BlockedByDialog || isNavigationRace(error)) return null;
    throw new PalpaError("bad_input", `The ${what} failed: ${firstLineOf(error)}. Mend it and run it again.`);
  }
}

export function objectsOf(tabOf: (node: UiNode | undefined) => Tab): ObjectAccess {
  const present = async <T>(answer: Promise<T | undefined>): Promise<T> => (await answer) ?? Promise.reject(goneError());
  const frameOf = (node: UiNode | undefined): ReturnType<Tab["frameFor"]> => (node ? tabOf(node).frameFor(node) : tabOf(node).main);
  return {
    props: (node) => present(tabOf(node).ask(frameOf(node), "props", node.key)),
    methods: async (node) => [...new Set([await inPage(tabOf(node), node, `return ${HOOKS}.methodsOf(element)`)].flat().map(String))],
    html: (node) => present(tabOf(node).ask(frameOf(node), "html", node?.key)),
    async set(node, property, text) {
      const body = `return ${HOOKS}.setProperty(element, ${JSON.stringify(property)}, ${JSON.stringify(text)})`;
      const { value: held = null, took = true } = Object(await act(tabOf(node), node, () => body, "change"));
      const value: ObjectValue = has(node, "password") && property === "value" ? null : held;
      if (took) return value;
      throw new PalpaError("not_applied", `${property} is ${JSON.stringify(value)} after it was set. Check that it can be written.`);
    },
    call: (node, method, args) =>
      act(tabOf(node), node, () => `return ${HOOKS}.callMethod(element, ${JSON.stringify(method)}, [${args.map(argumentSource)}])`, "call"),
    script: (node, source) => act(tabOf(node), node, () => bodyOf(source), "script"),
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
