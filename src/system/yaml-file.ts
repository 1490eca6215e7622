import { type Document, isAlias, isCollection, isMap, isNode, isPair, isScalar, isSeq, LineCounter, parseDocument, visit } from "yaml";
import type * as z from "zod";
import { PalpaError } from "../core/errors.ts";
import { LIMITS } from "../core/limits.ts";
import { clip, printable } from "../core/text/quoting.ts";
import { coerced, issueOf, snakeCase } from "./schema-errors.ts";
import { limitPassedBy } from "./yaml-size.ts";

const KEY_AND_VALUE = /^(\s*(?:-\s+)?[\w-]+:\s+)(\S.*?)\s*$/;
const MOST_NODES = 1_000_000;

export const singleQuoted = (text: string): string => `'${text.replaceAll("'", "''")}'`;

/** The line with its values in single quotes, to offer as the cure for a syntax error. */
function withQuotes(line: string): string | undefined {
  const [, key, value = ""] = KEY_AND_VALUE.exec(line) ?? [];
  if (key === undefined) return undefined;
  if (!/^\{.*\}$/.test(value)) return key + singleQuoted(value);
  const pairs = value
    .slice(1, -1)
    .split(/,\s*(?=[\w-]+:\s)/)
    .map((pair) => {
      const [, name, text = ""] = /^\s*([\w-]+):\s+(.*?)\s*$/.exec(pair) ?? [];
      const plain = /^('.*'|"[^"]*"|\w[^,[\]{}#:]*)$/.test(text);
      return name === undefined ? pair : `${name}: ${plain ? text : singleQuoted(text)}`;
    });
  return `${key}{ ${pairs.join(", ")} }`;
}

/** Neutralises a pasted code fence, no-break spaces, and `//` comments in JSON. The length stays, so positions in errors are right. */
function withoutPasteMarks(text: string): string {
  const unfenced = text.replace(/^(\s*)`(``\w* *\n[\s\S]*\n)`(``\s*)$/, "$1#$2#$3");
  const spaced = unfenced.includes("\u00a0")
    ? unfenced.replace(/^[ \u00a0]*(-[ \u00a0]+)?[\w-]+:[ \u00a0\n]/gm, (start) => start.replaceAll("\u00a0", " "))
    : unfenced;
  const isJson = /[[{]/.test(/^[ \t]*(?!#|\/\/)(\S)/m.exec(spaced)?.[1] ?? "");
  return isJson ? spaced.replace(/^([ \t]*)\/\//gm, "$1##") : spaced;
}

/** YAML or JSON in which every value is text as it was typed, and which can point at the place of a mistake. */
export class YamlFile {
  readonly data: unknown;
  readonly warnings: string[] = [];
  private readonly lines = new LineCounter();
  private readonly document: Document;
  private readonly anchors = new Map<string, unknown>();

  constructor(
    readonly name: string,
    readonly text: string,
  ) {
    if (Buffer.byteLength(text) > LIMITS.fileBytes) throw new PalpaError("too_large", `${name} is over the limit of 5 MB. Split it.`);
    const source = withoutPasteMarks(text);
    const passed = limitPassedBy(source);
    if (passed === "nesting") throw this.tooDeep();
    if (passed === "entries")
      throw new PalpaError("too_large", `${name} has more than ${LIMITS.steps} steps, or as many entries in one list. Split it.`);
    if (passed === "tokens")
      throw new PalpaError("too_large", `${name} holds more keys and values than ${LIMITS.steps} steps would. Split it.`);
    this.document = parseDocument(source, {
      schema: "failsafe",
      lineCounter: this.lines,
      prettyErrors: false,
      merge: true,
    });
    const [fault] = [...this.document.errors, ...this.document.warnings];
    if (fault?.code === "RESOURCE_EXHAUSTION") throw this.tooDeep();
    if (fault) throw this.syntaxError(fault.pos[0], fault.code, fault.message);
    this.measure(this.document.contents, 1, { nodes: 0 });
    this.warnOfCutValues();
    this.data = this.document.toJS({ maxAliasCount: -1 });
  }

  /** `file:line:column` of a value, or of its key. For a missing value it is the place of its parent. */
  placeOf(path: PropertyKey[], aboutKey = false): string {
    return this.placeAt(this.rangeOf(path, aboutKey)?.[0] ?? 0);
  }

  rangeOf(path: PropertyKey[], aboutKey = false): [number, number, number] | undefined {
    let node: unknown = this.document.contents;
    for (const [index, step] of path.entries()) {
      const holder = isAlias(node) ? node.resolve(this.document) : node;
      const pair = isMap(holder) ? holder.items.find(({ key }) => snakeCase(String(key)) === snakeCase(String(step))) : undefined;
      const next = isSeq(holder)
        ? holder.items[Number(step)]
        : aboutKey && index === path.length - 1
          ? pair?.key
          : (pair?.value ?? pair?.key);
      if (!next) break;
      node = next;
    }
    return (isNode(node) && node.range) || undefined;
  }

  mistake(path: PropertyKey[], message: string, aboutKey = false): PalpaError {
    const place = this.placeOf(path, aboutKey);
    const line = this.lineAt(this.rangeOf(path, aboutKey)?.[0] ?? 0);
    const quoted =
      aboutKey && /\{.*,.*\}/.test(line) && /^[^:]*$/.test(line.slice(line.lastIndexOf(`${String(path.at(-1))}`)).split(/[,}]/)[0] ?? "")
        ? withQuotes(line)
        : undefined;
    return new PalpaError(
      "bad_input",
      `${place}: ${message}${quoted ? ` If the comma is part of the text, write:\n${printable(clip(quoted, 300))}` : ""}`,
    );
  }

  /** Parses `data` with a schema. `path` locates it in the file for an error, and is a function if its keys are in several places. */
  check<Schema extends z.ZodType>(
    schema: Schema,
    data: unknown,
    path: PropertyKey[] | ((key: string) => PropertyKey[]) = [],
  ): z.output<Schema> {
    const typed = coerced(schema, data);
    const result = schema.safeParse(typed);
    if (result.success) return result.data;
    const complaint = issueOf(schema, typed, result.error);
    const [key = "", ...rest] = complaint.path;
    throw this.mistake(
      Array.isArray(path) ? [...path, ...complaint.path] : [...path(String(key)), ...rest],
      complaint.message,
      complaint.aboutKey,
    );
  }

  private placeAt(offset: number): string {
    const { line, col } = this.lines.linePos(offset);
    return `${this.name}:${line}:${col}`;
  }

  private lineAt(offset: number): string {
    const end = this.text.indexOf("\n", offset);
    return this.text.slice(offset === 0 ? 0 : this.text.lastIndexOf("\n", offset - 1) + 1, end < 0 ? undefined : end);
  }

  private syntaxError(offset: number, code: string, message: string): PalpaError {
    const line = this.lineAt(offset);
    const quoted = code === "DUPLICATE_KEY" || code === "TAB_AS_INDENT" ? undefined : withQuotes(line);
    const mends =
      quoted !== undefined &&
      quoted !== line &&
      parseDocument(quoted.trim(), { schema: "failsafe" }).errors.length === 0 &&
      !/Indent|column/i.test(message);
    const advice = mends ? `YAML needs quotes here. Write:\n${printable(clip(quoted, 300))}` : `${message}.`;
    return new PalpaError("bad_input", `${this.placeAt(offset)}: ${advice}`);
  }

  private tooDeep(): PalpaError {
    return new PalpaError(
      "too_large",
      `${this.name} nests deeper than ${LIMITS.nesting}, or its aliases multiply without end. Flatten it.`,
    );
  }

  private measure(node: unknown, depth: number, seen: { nodes: number }): void {
    if (depth > LIMITS.nesting + 1 || ++seen.nodes > MOST_NODES) throw this.tooDeep();
    if (isAlias(node)) {
      const target = this.anchors.get(node.source);
      if (!target) throw this.syntaxError(node.range?.[0] ?? 0, "BAD_ALIAS", `There is no anchor ${node.source}`);
      this.measure(target, depth, seen);
    } else if (isPair(node)) this.measure(node.value, depth, seen);
    if (isNode(node) && node.anchor) this.anchors.set(node.anchor, node);
    if (isCollection(node)) for (const item of node.items) this.measure(item, depth + 1, seen);
  }

  private warnOfCutValues(): void {
    visit(this.document, {
      Scalar: (_, scalar) => {
        const end = scalar.range?.[1] ?? 0;
        if (!isScalar(scalar) || scalar.type !== "PLAIN" || !/^ ?#[^\s#]/.test(this.text.slice(end, end + 3))) return;
        const quoted = printable(clip(withQuotes(this.lineAt(end)) ?? "", 300)).trim();
        this.warnings.push(
          `${this.placeAt(end)}: a # starts a comment, which may have cut this value short. If it is part of the text, write: ${quoted}`,
        );
      },
    });
  }
}
