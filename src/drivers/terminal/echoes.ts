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

/** One prompt of a line editor, at which it may echo again what was typed ahead. */
interface Editing {
  marker: IMarker;
  /** How many rows it took, once it is over. */
  rows?: number;
  ahead: Echo[];
}

const KEPT = 500;
const KEPT_AHEAD = 20;
const BRACKETED_PASTE = 2004;

/** Keeps the line's length, so that the rest stays in its columns. */
function blank(line: TextLine, from: number, length: number): void {
  if (from >= 0 && from < line.text.length) line.text = line.text.slice(0, from) + " ".repeat(length) + line.text.slice(from + length);
}

const endsWith = ({ text }: TextLine, end: string): boolean => end !== "" && text.trimEnd().endsWith(end);
const blankEnd = (line: TextLine, end: string): void => blank(line, line.text.lastIndexOf(end), end.length);
const linesOf = ({ typed }: Echo): string[] => typed.split("\n").map((each) => each.trimEnd());

/** Where the screen only repeats what palpa typed. A full-screen program's text is never an echo. */
export class Echoes {
  private echoes: Echo[] = [];
  /** The line that is being typed. */
  open: Echo | undefined;
  private editings: Editing[] = [];
  private ahead: Echo[] = [];

  constructor(private readonly screen: Screen) {
    // A line editor has bracketed paste on exactly while it edits a line.
    screen.onMode(BRACKETED_PASTE, (on) => {
      const last = this.editings.at(-1);
      if (last) last.rows ??= screen.cursorRow - last.marker.line + Math.sign(screen.buffer.cursorX);
      const marker = on && this.ahead.length > 0 ? screen.mark() : undefined;
      if (marker && this.editings.push({ marker, ahead: this.ahead }) > KEPT) this.editings.shift()?.marker.dispose();
    });
  }

  typed(text: string): void {
    const { screen } = this;
    const marker = this.open ? undefined : screen.mark();
    if (marker) {
      this.open = { marker, start: screen.lineToCursor().length, typed: "", edited: false };
      if (this.echoes.push(this.open) > KEPT) this.echoes.shift()?.marker.dispose();
      this.ahead = screen.terminal.modes.bracketedPasteMode ? [] : [...this.ahead, this.open].slice(-KEPT_AHEAD);
    }
    if (this.open) this.open.typed += text;
    if (text.endsWith("\n")) this.open = undefined;
  }

  pressed(endsLine: boolean): void {
    if (endsLine) this.open = undefined;
    else if (this.open) this.open.edited = true;
  }

  /** The same lines, with spaces for the echoes in them. */
  blankedIn(lines: TextLine[]): TextLine[] {
    if (this.screen.isAlternate) return lines;
    this.echoes = this.echoes.filter(({ marker }) => !marker.isDisposed);
    this.editings = this.editings.filter(({ marker }) => !marker.isDisposed);
    const left = lines.map((line) => ({ ...line }));
    const lineAt = (marker: IMarker): number => left.findLastIndex(({ row }) => row <= marker.line);
    for (const echo of this.echoes) {
      let at = lineAt(echo.marker);
      const [first = "", ...more] = linesOf(echo);
      const line = left[at];
      if (!line) continue;
      if (echo.edited) blank(line, echo.start, line.text.length - echo.start);
      else blank(line, line.text.indexOf(first, echo.start), first.length);
      for (const next of more.filter(Boolean)) {
        const found = left.findIndex((each, index) => index > at && endsWith(each, next));
        const later = left[found];
        if (!later) break;
        blankEnd(later, next);
        at = found;
      }
    }
    for (const { marker, rows = Number.POSITIVE_INFINITY, ahead } of this.editings) {
      const typed = ahead.flatMap(linesOf).sort((a, b) => b.length - a.length);
      for (const line of left.slice(Math.max(0, lineAt(marker))).filter(({ row }) => row < marker.line + rows)) {
        const again = typed.find((each) => endsWith(line, each));
        if (again) blankEnd(line, again);
      }
    }
    return left;
  }
}
