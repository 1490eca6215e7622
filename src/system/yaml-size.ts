// Tells whether a YAML or JSON text is past a limit, from its tokens alone. Parsing a large one first would take many seconds.
import { Lexer } from "yaml";
import { LIMITS } from "../core/limits.ts";

/** Leaves 50 tokens, or about five arguments, for each step of the longest scenario. */
const MOST_TOKENS = 50 * LIMITS.steps;
/** The lexer puts this before each plain or block scalar. */
const SCALAR_FOLLOWS = "\x1f";

/** A list or a mapping that is still open. One in brackets has no column. */
interface Collection {
  column?: number;
  marker: string;
  entries: number;
}

export function limitPassedBy(text: string): "entries" | "nesting" | "tokens" | undefined {
  const open: Collection[] = [];
  let [tokens, column, entryColumn] = [0, 0, -1];
  let isScalar = false;
  const enterBlock = (marker: string, at: number): void => {
    const isOver = (last?: Collection): boolean =>
      last?.column !== undefined && (last.column > at || (last.column === at && last.marker === "-" && marker === ":"));
    while (isOver(open.at(-1))) open.pop();
    const last = open.at(-1);
    if (last?.column === at && last.marker === marker) last.entries++;
    else open.push({ column: at, marker, entries: 1 });
    entryColumn = -1;
  };
  for (const token of new Lexer().lex(text)) {
    const last = open.at(-1);
    const inBrackets = last !== undefined && last.column === undefined;
    if (open.length > LIMITS.nesting + 1) return "nesting";
    if (last && last.entries > LIMITS.steps) return "entries";
    if (token.length === 1 && token < "\t") continue;
    if (token === SCALAR_FOLLOWS) {
      isScalar = true;
      continue;
    }
    const isBlank = token.trim() === "";
    if (!isBlank && ++tokens > MOST_TOKENS) return "tokens";
    const marker = isScalar ? "" : token;
    isScalar = false;
    if (marker === "[" || marker === "{") open.push({ marker, entries: 0 });
    else if (inBrackets && (marker === "]" || marker === "}")) open.pop();
    else if (inBrackets && marker === ",") last.entries++;
    else if (!inBrackets && marker === "-") enterBlock(marker, column);
    else if (!inBrackets && marker === ":") enterBlock(marker, entryColumn < 0 ? column : entryColumn);
    else if (!isBlank && entryColumn < 0) entryColumn = column;
    const lineStart = token.lastIndexOf("\n") + 1;
    column = lineStart > 0 ? token.length - lineStart : column + token.length;
    if (lineStart > 0) entryColumn = -1;
  }
  return undefined;
}
