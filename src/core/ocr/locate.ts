// What a selector that ends in `ocr=` means. Its matches are places on the screen, and no nodes.

import type { App } from "../call/app.ts";
import type { AppContext } from "../call/app-context.ts";
import { PalpaError } from "../errors.ts";

import type { Spot } from "../model/driver.ts";
import { centreOf, type Point, type UiNode } from "../model/node.ts";
import type { OcrText, OcrWord } from "../model/ocr.ts";
import type { Selector, TextTest } from "../selector/parse.ts";
import { resolveToRead } from "../selector/resolve.ts";
import { nameDistance } from "../text/names.ts";
import { joined, matchesIn } from "./lines.ts";
import { isStillThere, type OcrPage, readPixels } from "./read.ts";

const LISTED = 8;
const REMEMBERED_LINES = 2000;

interface OcrLook {
  page: OcrPage;
  host: UiNode | undefined;
  test: TextTest;
  matches: OcrText[];
}

/** The lines that were read in each app, by the key of the element or window that showed them. */
const everRead = new WeakMap<App, { where: string; line: OcrWord[] }[]>();
const placeOf = (host: UiNode | undefined, page: OcrPage): string => host?.key ?? page.subject;

export const isOcr = (selector: Selector | undefined): boolean => selector?.parts.at(-1)?.ocr !== undefined;

export async function readAndRemember(ctx: AppContext, host: UiNode | undefined): Promise<OcrPage> {
  if (host && host.role !== "window") await ctx.ask((driver) => driver.reach(host));
  const page = await readPixels(ctx, host);
  const known = everRead.get(ctx.app) ?? [];
  const where = placeOf(host, page);
  const fresh = page.lines
    .filter((line) => !known.some((each) => each.line === line && each.where === where))
    .map((line) => ({ where, line }));
  everRead.set(ctx.app, [...known, ...fresh].slice(-REMEMBERED_LINES));
  return page;
}

export async function lookFor(ctx: AppContext, selector: Selector): Promise<OcrLook> {
  const { ocr: test = { kind: "whole", text: "" }, nth } = selector.parts.at(-1) ?? {};
  const outer = selector.parts.slice(0, -1);
  const source = selector.source.replace(/\s*>>\s*ocr[=~].*$/s, "");
  const host = outer.length > 0 ? await resolveToRead(ctx, { source, parts: outer }) : undefined;
  const page = await readAndRemember(ctx, host);
  const all = matchesIn(page.lines, test);
  return { page, host, test, matches: nth ? all.slice(nth - 1, nth) : all };
}

/** With its place in the picture that was read. */
export function ocrLine(ctx: AppContext, { area }: OcrPage, { text, bounds }: OcrText): string {
  const [x, y, width, height] = [bounds.x - area.x, bounds.y - area.y, bounds.width, bounds.height].map(Math.round);
  return `${ctx.show.text(text)} at ${x},${y} ${width}×${height}`;
}

export function whatWasRead(ctx: AppContext, { page, test }: OcrLook): string {
  const distance = ({ text }: OcrText): number => (test.kind === "pattern" ? 0 : nameDistance(test.text, text));
  const nearest = page.lines.map(joined).sort((a, b) => distance(a) - distance(b));
  return nearest.length > 0
    ? `read ${nearest
        .slice(0, LISTED)
        .map(({ text }) => ctx.show.text(text))
        .join(", ")}`
    : "no text was read";
}

/** Waits for the one match, and makes sure that its pixels are still there. */
export async function spotOfText(ctx: AppContext, selector: Selector, timeoutMs: number, offset?: Point): Promise<Spot> {
  let look: OcrLook | undefined;
  const spot = await ctx.until(timeoutMs, async () => {
    look = await lookFor(ctx, selector);
    const { page, host, matches } = look;
    const [match] = matches;
    if (matches.length > 1)
      throw new PalpaError(
        "ambiguous",
        `${selector.source} was read in ${matches.length} places. Put an element before it, or add [nth=N]:\n${matches
          .slice(0, LISTED)
          .map((each) => `  ${ocrLine(ctx, page, each)}`)
          .join("\n")}`,
      );
    if (!match || !(await isStillThere(ctx, host, page, match))) return undefined;
    const { bounds } = match;
    return { subject: page.subject, point: offset ? { x: bounds.x + offset.x, y: bounds.y + offset.y } : centreOf(bounds) };
  });
  if (spot) return spot;
  if (look?.matches.length) throw new PalpaError("stale", `The pixels of ${selector.source} kept changing. Wait until they rest.`);
  throw new PalpaError(
    "not_found",
    `${selector.source} was not found: ${look ? whatWasRead(ctx, look) : "nothing was read"}. Use one of those, or take a screenshot.`,
  );
}

export function wasEverRead(ctx: AppContext, { host, page, test }: OcrLook): boolean {
  const earlier = (everRead.get(ctx.app) ?? []).filter(({ where }) => where === placeOf(host, page));
  return (
    matchesIn(
      earlier.map(({ line }) => line),
      test,
    ).length > 0
  );
}
