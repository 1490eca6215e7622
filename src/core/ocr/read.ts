import type { App } from "../call/app.ts";
import type { AppContext } from "../call/app-context.ts";
import type { Capture } from "../model/driver.ts";
import type { Rect, UiNode } from "../model/node.ts";
import type { OcrWord } from "../model/ocr.ts";
import { marked } from "../view/images.ts";
import { secretMasks } from "../view/masks.ts";
import { type Grey, greyOf, inkOf } from "./ink.ts";
import { linesOf } from "./lines.ts";

/** Tesseract reads UI text best at about this many pixels for each of the app's. */
const BEST_SCALE = 2.5;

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

/** The text in the pixels of a node, or of the active window. */
export async function readPixels(ctx: AppContext, node: UiNode | undefined): Promise<OcrPage> {
  const pixels = await pixelsOf(ctx, node);
  const last = lastPages.get(ctx.app);
  if (last && isSamePlace(last, pixels) && last.grey.data.equals(pixels.grey.data)) return last;
  const { area, grey } = pixels;
  const scale = grey.width / area.width;
  const zoom = Math.max(1, BEST_SCALE / scale);
  const words = await ctx.call.readWords(await inkOf(grey, scale, zoom));
  const inApp = (length: number): number => length / zoom / scale;
  const placed = words.map(({ bounds: { x, y, width, height }, ...word }) => ({
    ...word,
    bounds: { x: area.x + inApp(x), y: area.y + inApp(y), width: inApp(width), height: inApp(height) },
  }));
  const page = { ...pixels, lines: linesOf(placed) };
  lastPages.set(ctx.app, page);
  return page;
}

/** Reading takes long enough for the screen to change meanwhile. */
export async function isUnchanged(ctx: AppContext, node: UiNode | undefined, page: OcrPage, box: Rect): Promise<boolean> {
  const now = await pixelsOf(ctx, node);
  if (!isSamePlace(page, now)) return false;
  const scale = now.grey.width / now.area.width;
  const [left, top] = [Math.floor((box.x - now.area.x) * scale), Math.floor((box.y - now.area.y) * scale)];
  return Array.from({ length: Math.floor(box.height * scale) }, (_, row) => (top + row) * now.grey.width + left).every((start) => {
    const end = start + Math.floor(box.width * scale);
    return now.grey.data.subarray(start, end).equals(page.grey.data.subarray(start, end));
  });
}
