import { Unicode11Addon } from "@xterm/addon-unicode11";
import xterm, { type IBuffer, type IMarker, type Terminal } from "@xterm/headless";
import { Notifier } from "../../core/waiting.ts";
import type { Size } from "./channel.ts";
import { KeyProtocols } from "./key-protocols.ts";

/** A line as the program wrote it, however many rows it wraps over. */
export interface TextLine {
  row: number;
  text: string;
}

/** Bounds the scrollback, and so the memory that a flood can take. */
const SCROLLBACK_CELLS = 3_000_000;
const BACKLOG_BYTES = 256 * 1024;
const SGR_MOUSE = 1006;

/** The emulator. Nothing that a program writes gets past it: only its cells are read. */
export class Screen {
  readonly terminal: Terminal;
  /** Is notified when output has been drawn. */
  readonly notifier = new Notifier();
  title = "";
  /** Bytes that have arrived, and those of them that are not drawn yet. */
  received = 0;
  backlog = 0;
  sgrMouse = false;
  readonly keyProtocols: KeyProtocols;
  private readonly decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  private lineFeeds = 0;
  private copy: ((data: Buffer | string) => void) | undefined;
  private anchor: { marker: IMarker | undefined; number: number } = { marker: undefined, number: 0 };

  constructor({ width, height }: Size) {
    const scrollback = Math.min(50_000, Math.floor(SCROLLBACK_CELLS / width));
    const terminal = new xterm.Terminal({ cols: width, rows: height, scrollback, allowProposedApi: true, logLevel: "off" });
    this.terminal = terminal;
    this.keyProtocols = new KeyProtocols(terminal);
    terminal.loadAddon(new Unicode11Addon());
    terminal.unicode.activeVersion = "11";
    terminal.onTitleChange((title) => {
      this.title = title;
    });
    terminal.onLineFeed(() => {
      if (!this.isAlternate) this.lineFeeds++;
    });
    this.onMode(SGR_MOUSE, (on) => {
      this.sgrMouse = on;
    });
  }

  /** Tells when the program sets or resets a private mode. */
  onMode(mode: number, changed: (on: boolean) => void): void {
    for (const final of ["h", "l"]) {
      this.terminal.parser.registerCsiHandler({ prefix: "?", final }, (modes) => {
        if (modes.includes(mode)) changed(final === "h");
        return false;
      });
    }
  }

  get buffer(): IBuffer {
    return this.terminal.buffer.active;
  }

  get isAlternate(): boolean {
    return this.buffer.type === "alternate";
  }

  get cursorRow(): number {
    return this.buffer.baseY + this.buffer.cursorY;
  }

  /** The cursor's line up to the cursor, with the rows that it wraps over. */
  lineToCursor(): string {
    const { buffer, cursorRow } = this;
    const above = this.lines(cursorRow, cursorRow).map(({ text }) => text);
    return above.join("") + (buffer.getLine(cursorRow)?.translateToString(false, 0, buffer.cursorX) ?? "");
  }

  /** Passes on the text that is on the screen, and all output from now on. */
  copyTo(copy: (data: Buffer | string) => void): void {
    const { buffer, terminal } = this;
    const rows = Array.from({ length: terminal.rows }, (_, row) => buffer.getLine(buffer.baseY + row)?.translateToString(true) ?? "");
    copy(`${"\n".repeat(terminal.rows)}\x1b[H\x1b[J${rows.join("\r\n")}\x1b[${buffer.cursorY + 1};${buffer.cursorX + 1}H`);
    this.copy = copy;
  }

  /** False where the backlog is full. */
  write(data: Buffer | string): boolean {
    this.copy?.(data);
    this.received += data.length;
    this.backlog += data.length;
    this.terminal.write(typeof data === "string" ? data : this.decoder.decode(data, { stream: true }), () => {
      this.backlog -= data.length;
      this.notifier.notify();
    });
    return this.backlog < BACKLOG_BYTES;
  }

  /** Resolves once what has arrived so far is drawn. */
  drawn(): Promise<void> {
    return this.backlog === 0 ? Promise.resolve() : new Promise((resolve) => this.terminal.write("", resolve));
  }

  /** Follows the cursor's row as the screen scrolls. There is none on the alternate screen. */
  mark(): IMarker | undefined {
    return this.isAlternate ? undefined : this.terminal.registerMarker(0);
  }

  /** What to add to a row for a number that stays the same while the scrollback loses its top. */
  rowShift(): number {
    if (this.isAlternate) return 0;
    const { marker, number } = this.anchor;
    // With the anchor gone, no row is known any more, and all get new numbers.
    const shift = marker && !marker.isDisposed ? number - marker.line : number + 1_000_000;
    marker?.dispose();
    const fresh = this.terminal.registerMarker(-this.buffer.cursorY - (this.buffer.baseY > 0 ? 1 : 0));
    this.anchor = { marker: fresh, number: shift + (fresh?.line ?? 0) };
    return shift;
  }

  /** From the line that holds row `from`, to the last row that has text or the cursor, or to before row `to`. */
  lines(from = 0, to = this.buffer.length): TextLine[] {
    const { buffer } = this;
    const lines: TextLine[] = [];
    let first = from;
    while (first > 0 && buffer.getLine(first)?.isWrapped) first--;
    for (let row = first; row < to; row++) {
      const line = buffer.getLine(row);
      const text = line?.translateToString(true) ?? "";
      const last = lines.at(-1);
      if (last && line?.isWrapped) last.text += text;
      else lines.push({ row, text });
    }
    while (lines.length > 0 && !lines.at(-1)?.text.trim() && (lines.at(-1)?.row ?? 0) >= this.cursorRow) lines.pop();
    return lines;
  }

  /** A line cut into the rows that it wraps over. */
  rowsOf({ row, text }: TextLine): TextLine[] {
    const rows: TextLine[] = [];
    let [at, from] = [row, 0];
    for (; at + 1 < this.buffer.length && this.buffer.getLine(at + 1)?.isWrapped; at++) {
      const to = from + (this.buffer.getLine(at)?.translateToString(true).length ?? 0);
      rows.push({ row: at, text: text.slice(from, to) });
      from = to;
    }
    return [...rows, { row: at, text: text.slice(from) }];
  }

  /** How many lines the scrollback has lost at its top. */
  lostLines(): number {
    const { buffer, terminal } = this;
    if (this.isAlternate || buffer.baseY < (terminal.options.scrollback ?? 0)) return 0;
    let kept = 0;
    for (let row = 1; row <= this.cursorRow; row++) if (!buffer.getLine(row)?.isWrapped) kept++;
    return Math.max(0, this.lineFeeds - kept);
  }
}
