import type { AppContext } from "../call/app-context.ts";
import { PalpaError } from "../errors.ts";
import type { Spot } from "../model/driver.ts";
import { centreOf } from "../model/node.ts";
import type { Selector, TextTest } from "../selector/parse.ts";
import { escapedForPattern } from "../text/pattern.ts";

function expressionFor(test: TextTest): RegExp {
  if (test.kind === "pattern")
    return new RegExp(test.pattern.source.replace(/^\^/, "(?<=^\\s*)"), `${test.pattern.flags.replace("g", "")}g`);
  return new RegExp(escapedForPattern(test.text.trim()).replace(/\s+/g, "\\s+"), "gi");
}

/** A line of a text grid may hold many controls, so the pointer goes to the text that a partial name or a pattern matched. */
export async function aimedAtMatch(ctx: AppContext, selector: Selector, spot: Spot): Promise<Spot> {
  const test = selector.parts.at(-1)?.name;
  const { node } = spot;
  if (!node || !test || test.kind === "whole" || !ctx.app.driver.spanOf) return spot;
  const all = [...node.name.matchAll(expressionFor(test))].filter(([text]) => text !== "");
  const inCase = all.filter(([text]) => test.kind === "part" && text === test.text);
  const [match, rival] = inCase.length > 0 ? inCase : all;
  if (rival)
    throw new PalpaError(
      "ambiguous",
      `${selector.source} matches at ${all.length} places in ${ctx.show.brief(node)}. Give more of the text, or x and y.`,
    );
  const span = match && (await ctx.ask(async (driver) => driver.spanOf?.(node, match.index, match.index + match[0].length)));
  return span?.bounds ? { ...spot, point: centreOf(span.bounds) } : spot;
}
