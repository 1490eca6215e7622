import { PalpaError } from "../../core/errors.ts";
import type { Capture } from "../../core/model/driver.ts";
import type { Rect, UiNode } from "../../core/model/node.ts";
import { goneError } from "../../platform/page/document.ts";
import type { Tab } from "./tab.ts";
import { labelOf } from "./windows.ts";

const MOST_PIXELS = 100_000_000;

function checkSize({ width, height }: Pick<Rect, "width" | "height">): void {
  if (width * height > MOST_PIXELS)
    throw new PalpaError("too_large", `All of it is ${width}×${height} pixels. Picture a part of it, or read its text.`);
}

/** Scrolls through an element, and joins what each position shows. */
async function stitched(tab: Tab, node: UiNode, port: Rect, content: Rect): Promise<Buffer> {
  const { default: sharp } = await import("sharp");
  const frame = tab.frameFor(node);
  const pieces: { input: Buffer; left: number; top: number }[] = [];
  try {
    for (let top = 0; top < content.height; top += port.height)
      for (let left = 0; left < content.width; left += port.width) {
        const at = { left: Math.min(left, content.width - port.width), top: Math.min(top, content.height - port.height) };
        await tab.ask(frame, "scrollTo", node.key, at.top, at.left);
        pieces.push({ input: await tab.unlessBlocked(() => tab.page.screenshot({ clip: port, scale: "css", timeout: 0 })), ...at });
      }
  } finally {
    await tab.ask(frame, "scrollTo", node.key, content.y, content.x);
  }
  const blank = sharp({ create: { width: content.width, height: content.height, channels: 3, background: "white" } });
  // The last piece overlaps the one before, and would repeat a sticky header over it.
  return blank.composite(pieces.reverse()).png().toBuffer();
}

/** All of a page or an element. Its pixels lead to no point on screen, so its `layout` is never that of the tab. */
export async function wholeCaptureOf(tab: Tab, element: UiNode | undefined): Promise<Capture> {
  const view = await tab.ask(tab.main, "view");
  const label = `all of ${labelOf(element, view)}`;
  const capture = (data: Buffer, area: Rect): Capture => ({
    picture: { format: "encoded", data },
    area,
    label,
    subject: tab.key,
    layout: "whole",
  });
  const scroller = element && (await tab.ask(tab.frameFor(element), "scrolled", element.key));
  if (element && !element.bounds) throw goneError();
  if (element?.bounds && scroller) {
    const { port: own, content } = scroller;
    const port = { ...own, x: element.bounds.x + own.x, y: element.bounds.y + own.y };
    if (port.x < 0 || port.y < 0 || port.x + port.width > view.width + 1 || port.y + port.height > view.height + 1)
      throw new PalpaError("hidden", "The element is larger than the window, and scrolls too. Resize the window first.");
    checkSize(content);
    return capture(await stitched(tab, element, port, content), { ...content, x: port.x - content.x, y: port.y - content.y });
  }
  const area = element?.bounds ?? { ...view.page, x: -view.page.x, y: -view.page.y };
  checkSize(area);
  const clip = { ...area, x: area.x + view.page.x, y: area.y + view.page.y };
  return capture(await tab.unlessBlocked(() => tab.page.screenshot({ fullPage: true, clip, scale: "css", timeout: 0 })), area);
}
