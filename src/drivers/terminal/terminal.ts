import type { IMarker } from "@xterm/headless";
import { PalpaError } from "../../core/errors.ts";
import type { AppLink, Delivery, ExitStatus } from "../../core/model/driver.ts";
import { startsFaultReport } from "../../core/model/fault-reports.ts";
import { pause, poll, throwIfCancelled } from "../../core/waiting.ts";
import type { Channel, Receiver, Size } from "./channel.ts";
import { Echoes } from "./echoes.ts";
import { foregroundOf, hasUnreadInput, isPausing, isStopped, isWorking, LINUX, modesOf } from "./kernel.ts";
import { typedBytes } from "./keys.ts";
import { isMouseReport } from "./mouse.ts";
import { exitCodeIn } from "./panes.ts";
import { Screen } from "./screen.ts";

/** How long a program that is asleep gets to answer input, as one on another machine needs. */
const FIRST_ANSWER_MS = 150;
/** Curses keeps a click back for a sixth of a second after its press and again after its release, in case another follows. */
const CLICK_ANSWER_MS = 500;
/** How long a full-screen program gets to answer one key, before the next follows. */
const KEY_ANSWER_MS = 15;
/** Longer than the 50 or 100 ms that most programs wait for the rest of an escape sequence. */
const ESCAPE_MS = 150;
/** A longer text is not typed key by key. */
const MOST_PACED = 500;
/** How long a full-screen program gets to wake up and read its keys. */
const READ_MS = 1000;
/** Where the kernel does not tell whether a program is busy, this much silence counts as idle. */
const SILENCE_MS = 40;
/** How far above the last screen a sanitizer's report or a traceback may begin. */
const REPORT_ROWS = 200;
const ASKS_FOR_SECRET = /\b(pass(word|phrase|code)|pin|token|otp)\b[^:]*: ?$/i;

/** A program, its channel and its screen. */
export class Terminal {
  readonly echoes: Echoes;
  exitStatus: ExitStatus | undefined;
  /** The top of the screen when the last input went in. */
  lastInputAt: IMarker | undefined;
  /** How often input has gone in. */
  inputs = 0;
  private hasSettled = true;
  private escapeEndsAt = 0;
  private receivedAtInput = 0;
  private answerMs = FIRST_ANSWER_MS;
  /** A full-screen program had the terminal when the last input went in. */
  private wasFullScreen = false;
  /** It was waiting for that input. One that polls for keys sleeps all the time, so its sleep says nothing. */
  private wasListening = false;

  private constructor(
    readonly screen: Screen,
    readonly channel: Channel,
    readonly lasting: boolean,
  ) {
    this.echoes = new Echoes(screen);
  }

  /** `lasting` says that the program's end is told by a title. */
  static async open<Own extends Channel>(
    size: Size,
    link: AppLink,
    lasting: boolean,
    connect: (receiver: Receiver) => Own | Promise<Own>,
  ): Promise<[Terminal, Own]> {
    const screen = new Screen(size);
    let terminal: Terminal | undefined;
    let exitStatus: ExitStatus | undefined;
    const end = (how: ExitStatus): void => {
      if (exitStatus) return;
      exitStatus = how;
      if (terminal) terminal.exitStatus = how;
      const lines = screen.lines(Math.max(0, screen.buffer.baseY - REPORT_ROWS));
      const report = lines.findLastIndex(({ text }) => startsFaultReport(text));
      for (const { text } of lines.slice(report < 0 ? -20 : report)) link.log({ source: "stdout", level: "info", text });
      link.ended(how);
      screen.notifier.notify();
    };
    screen.terminal.onWriteParsed(() => link.changed());
    screen.terminal.onTitleChange((title) => lasting && exitCodeIn(title) !== undefined && end({ exit_code: exitCodeIn(title) }));
    const channel = await connect({
      output: (data) => screen.write(data),
      drained: () => screen.drawn(),
      ended: (how) => void screen.drawn().then(() => end(how)),
      restart({ width, height }, contents) {
        screen.terminal.write("\x1bc", () => screen.terminal.resize(width, height));
        screen.write(contents);
      },
    });
    await screen.drawn();
    if (!channel.mirrored) screen.terminal.onData((answer) => void (answer && channel.write(answer).catch(() => {})));
    terminal = new Terminal(screen, channel, lasting);
    terminal.exitStatus = exitStatus;
    return [terminal, channel];
  }

  /** What is typed now is not shown, or is asked for as a secret. */
  get asksForSecret(): boolean {
    const { screen } = this;
    const modes = this.exitStatus ? undefined : modesOf(this.channel.tty);
    const prompt = screen.buffer.getLine(screen.cursorRow)?.translateToString(false, 0, screen.buffer.cursorX) ?? "";
    return modes?.byLine ? !modes.echoes : !this.exitStatus && ASKS_FOR_SECRET.test(prompt.replace(/[*•]+$/, ""));
  }

  /** The program edits a line itself, and does not leave that to the kernel. */
  get editsLines(): boolean {
    return modesOf(this.channel.tty)?.byLine !== true;
  }

  /** Waits for a full-screen program to deal with the last input. False for any other, and for one that stays busy. */
  private async hasCaughtUp(): Promise<boolean> {
    return this.screen.isAlternate && (this.hasSettled || (await this.settle(READ_MS, KEY_ANSWER_MS)));
  }

  /**
   * A full-screen program may drop what is typed ahead, so it gets each key or mouse report only once it has dealt with the one before.
   * The pieces are made only then, since that one may change the mode in which they have to be sent.
   */
  async sendEach(piecesNow: () => string[], delivery: Delivery): Promise<void> {
    // A key that follows Escape at once is read as that key with Alt.
    if (this.escapeEndsAt > Date.now()) await pause(this.escapeEndsAt - Date.now());
    let keepsUp = await this.hasCaughtUp();
    const left = piecesNow().filter(Boolean);
    while (left.length > 0) {
      throwIfCancelled(delivery.signal);
      await this.send(left.splice(0, keepsUp ? 1 : left.length).join(""), delivery);
      keepsUp = left.length > 0 && (await this.hasCaughtUp());
    }
  }

  async send(bytes: string, delivery: Delivery): Promise<void> {
    const { screen } = this;
    await this.refuseIfStopped();
    this.inputs++;
    this.hasSettled = false;
    this.escapeEndsAt = bytes === "\x1b" ? Date.now() + ESCAPE_MS : 0;
    this.receivedAtInput = screen.received;
    this.answerMs = isMouseReport(bytes) ? CLICK_ANSWER_MS : FIRST_ANSWER_MS;
    this.wasFullScreen = screen.isAlternate && modesOf(this.channel.tty)?.byLine === false;
    this.wasListening = this.wasFullScreen && !isPausing(this.channel.pid);
    this.lastInputAt?.dispose();
    this.lastInputAt = screen.isAlternate ? undefined : screen.terminal.registerMarker(-screen.buffer.cursorY);
    // This makes the emulator draw the answer at once, and not from a timer.
    screen.terminal.input("", true);
    delivery.sent = true;
    await this.channel.write(bytes, delivery.signal);
  }

  type(text: string, delivery: Delivery, asText = false): Promise<void> {
    if (this.asksForSecret) this.echoes.pressed(text.endsWith("\n"));
    else this.echoes.typed(text.replace(/\r\n?/g, "\n"));
    const [bracketed, byLine] = [this.screen.terminal.modes.bracketedPasteMode, modesOf(this.channel.tty)?.byLine === true];
    const bytes = typedBytes(text, { bracketed, byLine, asText });
    const isKeys = bytes.length <= MOST_PACED && !bytes.includes("\x1b");
    return this.sendEach(() => (isKeys ? [...bytes] : [bytes]), delivery);
  }

  async refuseIfStopped(): Promise<void> {
    const stopped = (): number | undefined => [foregroundOf(this.channel.pid) ?? this.channel.pid].find(isStopped);
    // A job that was just suspended stays in front until its shell takes over.
    if (this.exitStatus || (await poll(500, () => stopped() === undefined || undefined))) return;
    throw new PalpaError("app_hung", `Process ${stopped()} is stopped by a signal, and takes no input. Resume or close it.`);
  }

  /** Waits until the program has answered, sleeps again, and all that it wrote is drawn. */
  async settle(capMs: number, answerMs = this.screen.received === 0 ? 5 * FIRST_ANSWER_MS : this.answerMs): Promise<boolean> {
    const { screen, channel } = this;
    const startedAt = Date.now();
    for (let gap = 1; !this.exitStatus; gap = Math.min(gap + 1, 20)) {
      const { received } = screen;
      // A full-screen program clears the screen, and may then sleep before it first draws.
      const isCleared = screen.isAlternate && screen.lines().every(({ text }) => !text.trim());
      const answered = (received > this.receivedAtInput && !isCleared) || Date.now() - startedAt >= answerMs;
      const isEarly = Date.now() - startedAt < READ_MS;
      const isDozing = isEarly && screen.isAlternate && hasUnreadInput(channel.tty);
      // Between two full-screen programs the kernel would echo a key, and the next program throw it away.
      const isHandingOver = isEarly && this.wasFullScreen && modesOf(channel.tty)?.byLine === true;
      const isAtRest = (): boolean => !isWorking(channel.pid) && !(isEarly && this.isMidAnswer());
      if (answered && !isDozing && !isHandingOver && screen.backlog === 0 && isAtRest()) {
        await channel.flush();
        if (!LINUX) await screen.notifier.wait(SILENCE_MS);
        if (screen.received === received && isAtRest() && !this.isExiting()) {
          this.hasSettled = true;
          return true;
        }
      }
      if (Date.now() - startedAt >= capMs) return false;
      await screen.notifier.wait(gap);
    }
    return true;
  }

  private isMidAnswer(): boolean {
    return this.wasListening && isPausing(this.channel.pid) !== false;
  }

  /** It has gone, and its end is about to be told. */
  private isExiting(): boolean {
    return LINUX && foregroundOf(this.channel.pid) === undefined;
  }
}
