import type { App } from "../call/app.ts";
import type { AppContext } from "../call/app-context.ts";
import type { Capture } from "../model/driver.ts";
import { centreOf, type Rect, type UiNode } from "../model/node.ts";
import type { OcrText, OcrWord } from "../model/ocr.ts";
import { contains, intersection } from "../model/rectangles.ts";
import { marked } from "../view/images.ts";
import { secretMasks } from "../view/masks.ts";
import { type Grey, greyOf, inkOf, partOf } from "./ink.ts";
import { linesOf, matchesIn } from "./lines.ts";

/** Tesseract reads UI text best at about this many pixels for each of the app's. */
const BEST_SCALE = 2.5;

const LARGE = { factor: 3, height: 22, confidence: 80 };

interface Pixels extends Pick<Capture, "area" | "subject"> {
  grey: Grey;
  /** The picture as it came, and what was covered in it. */
  source: { data: Buffer; masks: string };
}

export interface OcrPage extends Pixels {
  /** With their places in the app. */
  lines: OcrWord[][];
}

const lastPages = new WeakMap<App, OcrPage>();

async function pixelsOf(ctx: AppContext, node: UiNode | undefined): Promise<Pixels> {
  const capture = await ctx.ask((driver) => driver.capture({ node }));
  // A secret that is misread by one letter would get past the mask on text.
  const masks = await secretMasks(ctx);
  const [source, last] = [{ data: capture.picture.data, masks: JSON.stringify(masks) }, lastPages.get(ctx.app)];
  const isSame = last?.source.masks === source.masks && last.area.width === capture.area.width && last.source.data.equals(source.data);
  return { area: capture.area, subject: capture.subject, source, grey: isSame ? last.grey : await greyOf(await marked(capture, masks)) };
}

const isSamePlace = (a: Pixels, b: Pixels): boolean =>
  a.subject === b.subject && a.grey.width === b.grey.width && JSON.stringify(a.area) === JSON.stringify(b.area);

/** The words in a part of the app, read from a picture that is `factor` times smaller. */
async function wordsIn(ctx: AppContext, { area, grey }: Pixels, part: Rect, factor: number): Promise<OcrWord[]> {
  const scale = grey.width / area.width;
  const [x, y] = [Math.floor((part.x - area.x) * scale), Math.floor((part.y - area.y) * scale)];
  const [width, height] = [
    Math.min(grey.width - x, Math.round(part.width * scale)),
    Math.min(grey.height - y, Math.round(part.height * scale)),
  ];
  const zoom = Math.max(1, BEST_SCALE / scale);
  const ink = await inkOf(await partOf(grey, { x, y, width, height }, factor), scale, zoom);
  if (!ink) return [];
  const inApp = (length: number): number => (length * factor) / scale;
  return (await ctx.call.readWords(ink.picture)).map(({ bounds, line, ...word }) => {
    const box = ink.placeOf(bounds);
    return {
      ...word,
      line: `${factor} ${line}`,
      bounds: { x: part.x + inApp(box.x), y: part.y + inApp(box.y), width: inApp(box.width), height: inApp(box.height) },
    };
  });
}

/** The strokes of large text pass for background, so that is read from a smaller picture. */
async function linesIn(ctx: AppContext, pixels: Pixels, part: Rect): Promise<OcrWord[][]> {
  const [small, shrunk] = await Promise.all([wordsIn(ctx, pixels, part, 1), wordsIn(ctx, pixels, part, LARGE.factor)]);
  const isOn = (word: OcrWord, other: OcrWord): boolean => contains(other.bounds, centreOf(word.bounds));
  const large = shrunk.filter(
    (word) =>
      word.bounds.height >= LARGE.height &&
      word.confidence >= LARGE.confidence &&
      !small.some((each) => isOn(each, word) && each.confidence > word.confidence && each.text.length >= word.text.length),
  );
  return linesOf([...small.filter((word) => !large.some((each) => isOn(word, each))), ...large]);
}

/** The text in the pixels of a node, or of the active window. */
export async function readPixels(ctx: AppContext, node: UiNode | undefined): Promise<OcrPage> {
  const pixels = await pixelsOf(ctx, node);
  const last = lastPages.get(ctx.app);
  if (last && isSamePlace(last, pixels) && last.grey.data.equals(pixels.grey.data)) return last;
  const page = { ...pixels, lines: await linesIn(ctx, pixels, pixels.area) };
  lastPages.set(ctx.app, page);
  return page;
}

/** Reading takes long enough for the screen to change meanwhile. Over a moving background, the text is read once more. */
export async function isStillThere(
  ctx: AppContext,
  node: UiNode | undefined,
  page: OcrPage,
  { text, bounds: box }: OcrText,
): Promise<boolean> {
  const now = await pixelsOf(ctx, node);
  if (!isSamePlace(page, now)) return false;
  const scale = now.grey.width / now.area.width;
  const [left, top] = [Math.floor((box.x - now.area.x) * scale), Math.floor((box.y - now.area.y) * scale)];
  const isUnchanged = Array.from({ length: Math.floor(box.height * scale) }, (_, row) => (top + row) * now.grey.width + left).every(
    (start) => {
      const end = start + Math.floor(box.width * scale);
      return now.grey.data.subarray(start, end).equals(page.grey.data.subarray(start, end));
    },
  );
  if (isUnchanged) return true;
  const margin = box.height / 2;
  const around = intersection({ x: box.x - margin, y: box.y - margin, width: box.width + 2 * margin, height: 2 * box.height }, now.area);
  const matches = around ? matchesIn(await linesIn(ctx, now, around), { kind: "whole", text }) : [];
  return matches.some(({ bounds }) => contains(bounds, centreOf(box)));
}
