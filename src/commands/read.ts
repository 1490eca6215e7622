import { resolve } from "node:path";
import * as z from "zod";
import { replayableToRead } from "../core/action/replay.ts";
import type { AppContext } from "../core/call/app-context.ts";
import { PalpaError } from "../core/errors.ts";
import { blindSpotWords, notSeenLines } from "../core/format/blind-spots.ts";
import { shownProps } from "../core/format/password-props.ts";
import { LIMITS, withinBudget } from "../core/limits.ts";
import type { BlindSpot } from "../core/model/blind-spots.ts";
import { has, type UiNode } from "../core/model/node.ts";
import { joined } from "../core/ocr/lines.ts";
import { ocrLine, readAndRemember } from "../core/ocr/locate.ts";
import { parseSelector } from "../core/selector/parse.ts";
import { resolveToRead } from "../core/selector/resolve.ts";
import { firstMatch, parsePattern } from "../core/text/pattern.ts";
import { counted, printable, quoteLines } from "../core/text/quoting.ts";
import { fromApp } from "../core/text/secrets.ts";
import { hasRows, rowsOf, textOf } from "../core/view/content.ts";
import { withRefs } from "../core/view/object-values.ts";
import type { CallerContext } from "../platform/driver-module.ts";
import { defineCommand } from "../session/command.ts";
import { checkKeeping, keep, keeping, keptLines } from "../session/values.ts";
import { app, hinted, limit, offset, required, target, text } from "../system/arguments.ts";
import { checkReadable } from "../system/file-roots.ts";

const input = z.strictObject({
  app,
  target,
  what: z
    .enum(["text", "rows", "props", "methods", "source", "html", "ocr"])
    .optional()
    .describe("By default the rows of a table or list, and else the text."),
  offset: hinted(offset, "Rows or lines"),
  limit,
  ...keeping,
  folder: text("For `source`: where the app's sources are."),
});

type Input = z.output<typeof input>;

export interface Page {
  what: NonNullable<Input["what"]>;
  /** This page's content. Of rows: a row a line, with refs for their controls. */
  text: string;
  offset: number;
  /** Rows or lines in all. A very long line counts as several. */
  total: number;
  next_offset?: number;
  /** Lines that were asked for and are no longer kept. */
  lost?: number;
  /** More may come, from the last line on. */
  grows?: boolean;
  /** What the page leaves out because palpa could not see it, in words. */
  not_seen?: string[];
  headers?: string[];
  rows?: string[][];
  props?: Record<string, unknown>;
}

const PIECE = /[^\n]{0,2000}\n|[^\n]{1,2000}/gu;
const budgetFor = ({ limit }: Input): number | undefined => (limit ? LIMITS.valueBytes : undefined);
const placeOf = (offset: number, length: number, total: number): Pick<Page, "offset" | "total" | "next_offset"> => ({
  offset,
  total,
  next_offset: length > 0 && offset + length < total ? offset + length : undefined,
});

const notSeen = ({ show }: AppContext, blindSpots: BlindSpot[]): string[] | undefined =>
  blindSpots.length > 0 ? blindSpotWords(show, blindSpots) : undefined;

function pageOfText(ctx: AppContext, what: Page["what"], whole: string, given: Input): Page {
  const { limit = Number.POSITIVE_INFINITY } = given;
  const lost = what === "text" && given.target === undefined ? ctx.app.driver.lostLines?.() : undefined;
  const offset = Math.max(given.offset ?? 0, lost ?? 0);
  const first = offset - (lost ?? 0);
  const lines = ctx.call.secrets.mask(whole).match(PIECE) ?? [];
  const page = withinBudget(lines.slice(first, first + limit), (line) => `│ ${line}`, budgetFor(given));
  const growth = lost === undefined ? {} : { lost: offset - (given.offset ?? 0), grows: !ctx.app.record.exitStatus };
  return { what, text: page.join(""), ...placeOf(offset, page.length, lines.length + (lost ?? 0)), ...growth };
}

async function pageOfRows(ctx: AppContext, node: UiNode, given: Input): Promise<Page> {
  const { offset = 0, limit = 200 } = given;
  const { headers, total, rows, blindSpots } = await rowsOf(ctx, node, offset, Math.min(limit, LIMITS.candidates));
  for (const row of rows) row.parent ??= node;
  const worded = rows.map((row) => ({ row, line: row.role === "row" && row.cells ? ctx.show.row(row, 1000) : ctx.show.line(row) }));
  const page = withinBudget(worded, ({ line }) => line, budgetFor(given));
  const open = page.filter(({ row }) => row.role === "treeitem" && has(row, "expanded") && row.total).slice(0, 3);
  const branches = open.map(({ row }) => `the items inside ${ctx.show.brief(row, 60)}: read that`);
  const unseen = [...(notSeen(ctx, blindSpots) ?? []), ...branches];
  return {
    what: "rows",
    text: page.map(({ line }) => line).join("\n"),
    headers,
    not_seen: unseen.length > 0 ? unseen : undefined,
    rows: page.map(({ row }) => row.cells ?? [row.name]),
    ...placeOf(offset, page.length, total),
  };
}

async function pageOf(ctx: AppContext, node: UiNode | undefined, given: Input, call: CallerContext): Promise<Page> {
  const what = given.what ?? (node && hasRows(node) ? "rows" : "text");
  if (what === "text") {
    const { text, blindSpots } = await textOf(ctx, node, "read");
    return { ...pageOfText(ctx, what, text, given), not_seen: notSeen(ctx, blindSpots) };
  }
  if (what === "ocr") {
    const page = await readAndRemember(ctx, node);
    return pageOfText(ctx, what, page.lines.map((line) => ocrLine(ctx, page, joined(line))).join("\n"), given);
  }
  const subject = (): UiNode => required(node, `Reading ${what} needs a target.`);
  if (what === "rows") return pageOfRows(ctx, subject(), given);
  const { objects } = ctx.app.driver;
  const answer = async <T>(question: () => Promise<T> | undefined): Promise<T> =>
    (await ctx.ask(async () => question())) ?? Promise.reject(ctx.unsupported(`read ${what}`));
  if (what === "html") return pageOfText(ctx, what, await answer(() => objects?.html?.(node)), given);
  if (what === "source")
    return pageOfText(
      ctx,
      what,
      await answer(() =>
        objects?.source?.(subject(), given.folder && resolve(call.cwd, given.folder), (path) => checkReadable(call, path)),
      ),
      given,
    );
  if (what === "methods") return pageOfText(ctx, what, (await answer(() => objects?.methods?.(subject()))).join("\n"), given);
  const props = Object.entries(shownProps(subject(), await answer(() => objects?.props?.(subject())))).map(
    ([name, value]) => [name, withRefs(ctx, value)] as const,
  );
  return {
    ...pageOfText(ctx, what, props.map(([name, value]) => `${name} = ${JSON.stringify(value)}`).join("\n"), given),
    props: fromApp(Object.fromEntries(props)),
  };
}

/** What `into` keeps: all of it and not only its first page. A text comes with its secrets, which a page has masked. */
async function wholeOf(ctx: AppContext, node: UiNode | undefined, page: Page, given: Input, call: CallerContext): Promise<string> {
  const { offset, limit, matches } = given;
  const contentOf = ({ rows, text }: Page): string => rows?.map((cells) => cells.join("\t")).join("\n") ?? text;
  if (offset !== undefined || limit !== undefined) return contentOf(page);
  if (page.what !== "text") {
    const all = page.next_offset === undefined ? page : await pageOf(ctx, node, { ...given, limit: LIMITS.candidates }, call);
    if (all.next_offset === undefined) return contentOf(all);
    throw new PalpaError("too_large", `That is too much to keep in ${given.into}. Give offset and limit, or a narrower target.`);
  }
  const look = async (): Promise<string> => (await textOf(ctx, node, "read")).text;
  // The value may be on its way, as after a click that asks a server for it.
  const matching = async (): Promise<string | undefined> => [await look()].find((text) => firstMatch(parsePattern(matches ?? ""), text));
  return (await ctx.until(ctx.call.timeouts.timeout_ms, matching)) ?? look();
}

export const read = defineCommand({
  name: "read",
  summary: "Read the whole text, rows or properties of an element or the app, a page at a time.",
  readOnly: true,
  input,
  positional: ["target"],
  check: checkKeeping,
  run: (call, given) =>
    call.withApp(given, async (ctx) => {
      const canTake = given.what === "rows" || !given.what ? [hasRows] : [];
      const hidden = given.what !== undefined && !["text", "rows", "ocr"].includes(given.what);
      const node = given.target === undefined ? undefined : await resolveToRead(ctx, parseSelector(given.target), { canTake, hidden });
      const page = await pageOf(ctx, node, given, call);
      if (given.into === undefined) return { app: ctx.app.name, ...page, kept: undefined, replay: undefined };
      const kept = keep(call, given, await wholeOf(ctx, node, page, given, call));
      const selector = given.target === undefined ? undefined : parseSelector(given.target);
      return {
        app: ctx.app.name,
        ...page,
        kept,
        replay: call.recorder && selector && node ? await replayableToRead(ctx, selector, node) : undefined,
      };
    }),
  render({ what, text, total, offset, next_offset, headers, lost, grows, not_seen, kept }) {
    const unit = what === "rows" ? "row" : "line";
    const head =
      what === "rows"
        ? [
            `${not_seen ? "at least " : ""}${counted(total, unit)}${headers?.length ? `: ${printable(headers.join(" | ")).replaceAll("\n", " ")}` : ""}`,
          ]
        : [];
    const body = text
      ? [what === "rows" ? text : quoteLines(text.replace(/\n$/, ""))]
      : [offset > 0 ? `(nothing from ${offset} on: there are ${counted(total, unit)})` : "(empty)"];
    const earlier = lost ? [`… ${counted(lost, "earlier line")} no longer kept`] : [];
    const later =
      next_offset === undefined
        ? grows
          ? [`… what comes later: offset=${Math.max(0, total - 1)}`]
          : []
        : [`… ${total - next_offset} more ${unit}s: offset=${next_offset}`];
    return [...head, ...earlier, ...body, ...later, ...notSeenLines(not_seen), ...keptLines(kept)].join("\n");
  },
  replay: ({ into }, { app, replay }) =>
    into === undefined
      ? undefined
      : {
          $app: app,
          ...(replay && {
            target: replay.selector,
            $caveat: replay.fragile ? "found by position, so it breaks when the screen is rearranged" : undefined,
          }),
        },
});
