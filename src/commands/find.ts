import * as z from "zod";
import { blindSpotWords, notSeenLines } from "../core/format/blind-spots.ts";
import type { Element } from "../core/format/presenter.ts";
import { LIMITS, withinBudget } from "../core/limits.ts";
import { isOcr, lookFor, ocrLine, whatWasRead } from "../core/ocr/locate.ts";
import { parseSelector } from "../core/selector/parse.ts";
import { query } from "../core/selector/query.ts";
import { missError } from "../core/selector/resolve.ts";
import { counted } from "../core/text/quoting.ts";
import { defineCommand } from "../session/command.ts";
import { app, hidden, limit, list, offset } from "../system/arguments.ts";

export const find = defineCommand({
  name: "find",
  summary: "List the elements that match a selector, with refs.",
  readOnly: true,
  input: z.strictObject({
    app,
    target: z.string().describe("A selector."),
    props: list("The toolkit's properties to show of each."),
    hidden,
    limit,
    offset,
  }),
  positional: ["target"],
  check: ({ target }) => void parseSelector(target),
  run: (call, input) =>
    call.withApp(input, async (ctx) => {
      const { offset = 0, limit } = input;
      const selector = parseSelector(input.target);
      const look = isOcr(selector) ? await lookFor(ctx, selector) : undefined;
      const { nodes, blindSpots } = look
        ? { nodes: [], blindSpots: [] }
        : await query(ctx, selector, { hidden: input.hidden, props: input.props });
      const total = (look?.matches ?? nodes).length;
      const pageOf = <T>(all: T[]): T[] => all.slice(offset, offset + (limit ?? 20));
      const elements = look
        ? pageOf(look.matches).map(
            (match): Element => ({
              ref: "",
              role: "text",
              name: match.text,
              states: [],
              bounds: match.bounds,
              line: ocrLine(ctx, look.page, match),
            }),
          )
        : pageOf(nodes).map((node) => ctx.show.element(node));
      const matches = withinBudget(elements, ({ line }) => line, limit ? LIMITS.valueBytes : undefined);
      const next = offset + matches.length;
      const hint =
        total > 0 ? undefined : look ? `It may be misread: ${whatWasRead(ctx, look)}.` : (await missError(ctx, selector)).message;
      return {
        app: ctx.app.name,
        matches,
        total,
        partial: blindSpots.length > 0,
        not_seen: blindSpots.length > 0 ? blindSpotWords(ctx.show, blindSpots) : undefined,
        next_offset: next < total ? next : undefined,
        hint,
      };
    }),
  render({ matches, total, partial, not_seen, next_offset, hint }) {
    const more = next_offset === undefined ? [] : [`… ${total - next_offset} more: offset=${next_offset}`];
    return [
      `${partial ? "at least " : ""}${counted(total, "match", "matches")}${hint ? `. ${hint}` : ""}`,
      ...matches.map(({ line }) => line),
      ...more,
      ...notSeenLines(hint ? [] : not_seen),
    ].join("\n");
  },
});
