import { everywhere } from "./dom.ts";
import { ifKnown } from "./selectors.ts";
import { HOLDERS, virtualIn } from "./virtual.ts";

const FULL_HOLDERS = ifKnown(`:is(${HOLDERS}):has(> :nth-child(4))`, HOLDERS);

/** The scrollers of the lists that render only the rows in view, each with how far one step may go without passing over a row. */
export function virtualScrollers(): { holder: Element; scroller: Element; stride: number }[] {
  return everywhere(FULL_HOLDERS).flatMap((holder) => {
    const { scroller, pitch = 0 } = virtualIn(holder) ?? {};
    return scroller ? [{ holder, scroller, stride: Math.max(pitch, scroller.clientHeight - pitch) }] : [];
  });
}
