import type { Sharp } from "sharp";
import { LIMITS } from "../limits.ts";
import type { Capture, Picture } from "../model/driver.ts";
import type { Rect } from "../model/node.ts";

export interface Image {
  data: Buffer;
  mime: "image/png" | "image/jpeg";
  width: number;
  height: number;
}

/** Drawn over a capture, in the capture's coordinates. */
export type Mark = { kind: "mask" | "outline"; rect: Rect } | { kind: "number"; rect: Rect; label: string };

export async function decode(picture: Picture): Promise<Sharp> {
  const { default: sharp } = await import("sharp");
  return picture.format === "rgb"
    ? sharp(picture.data, { raw: { width: picture.width, height: picture.height, channels: 3 } })
    : sharp(picture.data);
}

function drawing(marks: Mark[], area: Rect, width: number, height: number): Buffer {
  const shapes = marks.map((mark) => {
    const [scaleX, scaleY] = [width / area.width, height / area.height];
    const [x, y] = [(mark.rect.x - area.x) * scaleX, (mark.rect.y - area.y) * scaleY];
    const box = `x="${x}" y="${y}" width="${mark.rect.width * scaleX}" height="${mark.rect.height * scaleY}"`;
    if (mark.kind === "mask") return `<rect ${box} fill="#444"/>`;
    const outline = `<rect ${box} fill="none" stroke="#d6006c" stroke-width="${mark.kind === "number" ? 1.5 : 3}"/>`;
    if (mark.kind !== "number") return outline;
    const [left, top] = [Math.max(0, x - 4), Math.max(0, y - 9)];
    return `${outline}<rect x="${left}" y="${top}" width="${mark.label.length * 8 + 4}" height="14" fill="#d6006c"/><text x="${left + 2}" y="${top + 11}" font-family="sans-serif" font-weight="bold" font-size="11" fill="#fff">${mark.label}</text>`;
  });
  return Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${shapes.join("")}</svg>`);
}

/** A capture with its marks, at its full size. */
export async function marked({ picture, area }: Pick<Capture, "picture" | "area">, marks: Mark[]): Promise<Sharp> {
  const source = await decode(picture);
  const { width, height } = picture.format === "rgb" ? picture : await source.metadata();
  return source.composite([{ input: drawing(marks, area, width, height) }]);
}

/** A capture with its marks, shrunk and encoded to fit what any client takes. A `thumbnail` is a small JPEG for reports. */
export async function toImage({ picture, area }: Pick<Capture, "picture" | "area">, marks: Mark[] = [], thumbnail = false): Promise<Image> {
  const source = await decode(picture);
  const full = picture.format === "rgb" ? picture : await source.metadata();
  const scale = Math.min(
    1,
    (thumbnail ? 1000 : LIMITS.imageSide) / Math.max(full.width, full.height),
    Math.sqrt(LIMITS.imagePixels / (full.width * full.height)),
  );
  const [width, height] = [Math.max(1, Math.floor(full.width * scale)), Math.max(1, Math.floor(full.height * scale))];
  let image = scale < 1 ? source.resize(width, height, { fit: "fill", kernel: "linear" }) : source;
  if (marks.length > 0) image = image.composite([{ input: drawing(marks, area, width, height) }]);
  if (!thumbnail) {
    const png = await image.clone().png({ compressionLevel: 2 }).toBuffer();
    if (png.length <= LIMITS.imageBytes) return { data: png, mime: "image/png", width, height };
  }
  for (let quality = thumbnail ? 70 : 85; ; quality -= 20) {
    const data = await image.clone().jpeg({ quality }).toBuffer();
    if (data.length <= LIMITS.imageBytes || quality < 25) return { data, mime: "image/jpeg", width, height };
  }
}
