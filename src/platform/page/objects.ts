// Properties, methods and scripts of a page's elements.
import type { Program } from "acorn";
import { PalpaError } from "../../core/errors.ts";
import type { ObjectAccess, ObjectValue } from "../../core/model/capabilities.ts";
import { has, type UiNode } from "../../core/model/node.ts";
import { goneError, type PageDocument } from "./document.ts";
import { firstLineOf, HOOKS } from "./scripts.ts";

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
const argumentSource = (page: PageDocument, value: ObjectValue): string =>
  value !== null && typeof value === "object" && "$node" in value
    ? `${HOOKS}.elementAt(${JSON.stringify(page.keyOf(Object(value.$node)))})`
    : JSON.stringify(value);

/** Runs the body of a function of `element` in the page's own world. */
async function inPage(page: PageDocument, node: UiNode | undefined, body: string): Promise<ObjectValue> {
  const element = node ? argumentSource(page, { $node: node }) : "void 0";
  const run = `${HOOKS}.toJson(await (async (element) => { ${body}\n})(element))`;
  const json = await page.evaluateInPage(`(async (element) => ${node ? 'element === void 0 ? "" : ' : ""}${run})(${element})`);
  if (!json) throw goneError();
  const described: Promise<unknown>[] = [];
  const value: ObjectValue = JSON.parse(json, (_, each: unknown) => {
    const key: unknown = Reflect.get(Object(each), "$key");
    if (typeof key !== "string") return each;
    const holder: { $node?: UiNode; detached?: string } = {};
    described.push(
      page.inspect(key).then(($node) => Object.assign(holder, $node ? { $node } : { detached: "an element that is not in the page" })),
    );
    return holder;
  });
  await Promise.all(described);
  return value;
}

/** Runs code that may change the page. */
async function act(page: PageDocument, node: UiNode | undefined, body: () => Promise<string> | string, what: string): Promise<ObjectValue> {
  await page.ask("start");
  try {
    return await inPage(page, node, await body());
  } catch (error) {
    // Code that opens a dialog or leaves the page has run, and has no result.
    if (page.isInterruption(error)) return null;
    if (error instanceof PalpaError) throw error;
    throw new PalpaError("bad_input", `The ${what} failed: ${firstLineOf(error)}. Mend it and run it again.`);
  }
}

export function pageObjects(pageOf: (node: UiNode | undefined) => Promise<PageDocument> | PageDocument): ObjectAccess {
  const present = async <T>(answer: Promise<T | undefined>): Promise<T> => (await answer) ?? Promise.reject(goneError());
  return {
    async props(node) {
      const page = await pageOf(node);
      return present(page.ask("props", page.keyOf(node)));
    },
    methods: async (node) => [
      ...new Set([await inPage(await pageOf(node), node, `return ${HOOKS}.methodsOf(element)`)].flat().map(String)),
    ],
    async html(node) {
      const page = await pageOf(node);
      return present(page.ask("html", node && page.keyOf(node)));
    },
    async set(node, property, text) {
      const body = `return ${HOOKS}.setProperty(element, ${JSON.stringify(property)}, ${JSON.stringify(text)})`;
      const { value: held = null, took = true } = Object(await act(await pageOf(node), node, () => body, "change"));
      const value: ObjectValue = has(node, "password") && property === "value" ? null : held;
      if (took) return value;
      throw new PalpaError("not_applied", `${property} is ${JSON.stringify(value)} after it was set. Check that it can be written.`);
    },
    async call(node, method, args) {
      const page = await pageOf(node);
      const body = `return ${HOOKS}.callMethod(element, ${JSON.stringify(method)}, [${args.map((each) => argumentSource(page, each))}])`;
      return act(page, node, () => body, "call");
    },
    passwords: async (node) => (await pageOf(node)).ask("passwords"),
    script: async (node, source) => act(await pageOf(node), node, () => bodyOf(source), "script"),
  };
}
