import type { IMarker } from "@xterm/headless";
import type { Screen, TextLine } from "./screen.ts";

interface Echo {
  marker: IMarker;
  /** How much text the line held before. */
  start: number;
  typed: string;
  /** Keys other than text went in, so the line may hold something else than was typed. */
  edited: boolean;
}

const KEPT = 500;

/** Where the screen only repeats what palpa typed. A full-screen program's text is never an echo. */
export class Echoes {
  private echoes: Echo[] = [];
  /** The line that is being typed. */
  open: Echo | undefined;

  constructor(private readonly screen: Screen) {}

  typed(text: string): void {
    const { screen } = this;
    const marker = this.open ? undefined : screen.mark();
    if (marker) {
      const line = screen
        .lines(screen.cursorRow, screen.cursorRow)
        .map((each) => each.text)
        .join("");
      const start = line.length + (screen.buffer.getLine(screen.cursorRow)?.translateToString(false, 0, screen.buffer.cursorX).length ?? 0);
      this.open = { marker, start, typed: "", edited: false };
      if (this.echoes.push(this.open) > KEPT) this.echoes.shift()?.marker.dispose();
    }
    if (this.open) this.open.typed += text;
    if (text.endsWith("\n")) this.open = undefined;
  }

  pressed(endsLine: boolean): void {
    if (endsLine) this.open = undefined;
    else if (this.open) this.open.edited = true;
  }

  /** The same lines, without the echoes in them. */
  removedFrom(lines: TextLine[]): TextLine[] {
    if (this.screen.isAlternate) return lines;
    this.echoes = this.echoes.filter(({ marker }) => !marker.isDisposed);
    const left = lines.map((line) => ({ ...line }));
    for (const { marker, start, typed, edited } of this.echoes) {
      let at = left.findLastIndex(({ row }) => row <= marker.line);
      const [first = "", ...more] = typed.split("\n").map((each) => each.trimEnd());
      const line = left[at];
      if (!line) continue;
      const tail = line.text.slice(start);
      line.text = line.text.slice(0, start) + (edited ? "" : tail.replace(first, ""));
      for (const next of more.filter(Boolean)) {
        const found = left.findIndex((each, index) => index > at && each.text.trimEnd().endsWith(next));
        const later = left[found];
        if (!later) break;
        later.text = later.text.trimEnd().slice(0, -next.length);
        at = found;
      }
    }
    return left;
  }
}
