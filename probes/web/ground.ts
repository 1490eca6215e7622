// Whether an element paints its whole box, so that nothing behind it shows.
import { styleOf } from "./geometry.ts";

const SEE_THROUGH_COLOUR = /rgba\(|\//;
const SAMPLE_SIDE = 32;

const sampled = new WeakMap<HTMLImageElement, { source: string; isOpaque: boolean }>();

/** The pixels of a picture from another origin cannot be read, so it may be see-through. */
function hasOpaquePixels(picture: HTMLImageElement): boolean {
  try {
    const canvas = new OffscreenCanvas(SAMPLE_SIDE, SAMPLE_SIDE).getContext("2d");
    canvas?.drawImage(picture, 0, 0, SAMPLE_SIDE, SAMPLE_SIDE);
    return canvas?.getImageData(0, 0, SAMPLE_SIDE, SAMPLE_SIDE).data.every((value, at) => at % 4 !== 3 || value === 255) ?? false;
  } catch {
    return false;
  }
}

function isOpaquePicture(picture: HTMLImageElement): boolean {
  if (!picture.complete || !["fill", "cover"].includes(styleOf(picture).objectFit)) return false;
  const source = picture.currentSrc;
  if (sampled.get(picture)?.source !== source) sampled.set(picture, { source, isOpaque: hasOpaquePixels(picture) });
  return sampled.get(picture)?.isOpaque === true;
}

function hasOpaqueGradient({ backgroundImage, backgroundSize }: CSSStyleDeclaration): boolean {
  return /^[a-z-]+gradient\(/.test(backgroundImage) && !SEE_THROUGH_COLOUR.test(backgroundImage) && /^(auto|cover)\b/.test(backgroundSize);
}

export function hasOpaqueGround(element: Element): boolean {
  const style = styleOf(element);
  const isPainted = !SEE_THROUGH_COLOUR.test(style.backgroundColor) || hasOpaqueGradient(style);
  return (isPainted && style.backgroundClip !== "text") || (element instanceof HTMLImageElement && isOpaquePicture(element));
}
