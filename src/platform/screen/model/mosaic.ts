import { PalpaError } from "../../../core/errors.ts";
import type { Rect } from "../../../core/model/node.ts";
import { boundsOf, intersection, rounded } from "../../../core/model/rectangles.ts";
import { decode } from "../../../core/view/images.ts";
import type { Output, Shot } from "./desktop.ts";

/** An area that may lie on several outputs. Each is captured at its own scale, and they are joined at the finest. */
export async function mosaicOf(outputs: Output[], wanted: Rect, capture: (output: Output, area: Rect) => Promise<Shot>): Promise<Shot> {
  const touched = outputs.filter(({ rect }) => intersection(rect, wanted));
  const shots = await Promise.all(touched.map((output) => capture(output, intersection(output.rect, wanted) ?? wanted)));
  const [first, second] = shots;
  if (!first) throw new PalpaError("hidden", "That lies outside every output. Move it into view first.");
  if (!second) return first;
  const area = boundsOf(shots.map((shot) => shot.area));
  const scale = Math.max(...touched.map((output) => output.scale));
  const placeOf = ({ x, y, width, height }: Rect): Rect =>
    rounded({ x: (x - area.x) * scale, y: (y - area.y) * scale, width: width * scale, height: height * scale });
  const { width, height } = placeOf(area);
  const data = Buffer.alloc(width * height * 3);
  for (const shot of shots) {
    const place = placeOf(shot.area);
    if (place.width === 0 || place.height === 0) continue;
    const rows = await (await decode(shot.picture)).resize(place.width, place.height, { fit: "fill" }).raw().toBuffer();
    for (let row = 0; row < place.height; row++)
      rows.copy(data, ((place.y + row) * width + place.x) * 3, row * place.width * 3, (row + 1) * place.width * 3);
  }
  return { area, picture: { format: "rgb", data, width, height } };
}
