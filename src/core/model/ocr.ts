import type { Rect } from "./node.ts";

/** Text that was read from pixels. */
export interface OcrText {
  text: string;
  bounds: Rect;
}

export interface OcrWord extends OcrText {
  /** The same for the words of one line. */
  line: string;
  /** From 0 to 100. */
  confidence: number;
}
