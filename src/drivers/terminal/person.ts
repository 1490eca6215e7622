// Hands the person's own terminal over to the program, and reports what they type.
import { emitKeypressEvents, type Key } from "node:readline";
import { PalpaError } from "../../core/errors.ts";
import type { RawInput, SeenInput, Shell } from "../../core/model/capabilities.ts";
import type { UiNode } from "../../core/model/node.ts";
import { Notifier, poll } from "../../core/waiting.ts";
import type { Terminal } from "./terminal.ts";

const SETTLE_MS = 500;
const ECHO_MS = 5000;
/** Digits do nothing, whatever mode a line editor is in. */
const MARK = "090807";
const [END_OF_LINE, KILL_LINE, STOP] = ["\x05", "\x15", "\x1d"];
const KEY_NAMES: Record<string, string> = { return: "Enter", up: "ArrowUp", down: "ArrowDown", left: "ArrowLeft", right: "ArrowRight" };

const isPrintable = (sequence: string): boolean => /^\P{Cc}+$/u.test(sequence);

function chordOf({ name = "", ctrl, meta, shift }: Key): string {
  const key = KEY_NAMES[name] ?? (name.length > 1 ? name.charAt(0).toUpperCase() + name.slice(1) : name);
  return [ctrl && "Control", meta && name !== "escape" && "Alt", shift && "Shift", key].filter(Boolean).join("+");
}

export class PersonAtTerminal {
  private readonly events: SeenInput[] = [];
  private readonly notifier = new Notifier();
  private readonly ended = new AbortController();
  private queue: Promise<void> = Promise.resolve();
  /** The command that is being written. Its text is unknown once a key has edited it in the shell's own way. */
  private command: { prompt: string; text: string | undefined } | undefined;
  private readonly onKey = (_: unknown, key: Key): void => {
    // A program that has ended takes no keys, and its end is told.
    this.queue = this.queue.then(() => this.take(key)).catch(() => {});
  };

  constructor(
    private readonly terminal: Terminal,
    private readonly shell: Shell,
    private readonly look: () => Promise<UiNode[]>,
  ) {
    const { stdin, stdout } = process;
    if (!stdin.isTTY || !stdout.isTTY) throw new PalpaError("bad_input", "Recording a terminal program needs a terminal. Run this in one.");
    terminal.screen.copyTo((data) => stdout.write(data));
    emitKeypressEvents(stdin);
    stdin.setRawMode(true).on("keypress", this.onKey);
  }

  async next(capMs: number): Promise<SeenInput[]> {
    if (this.events.length === 0) await this.notifier.wait(capMs);
    return this.events.splice(0);
  }

  close(): void {
    this.ended.abort();
    process.stdin.setRawMode(false).off("keypress", this.onKey).pause();
  }

  private async tell(input: RawInput, nodes?: UiNode[]): Promise<void> {
    this.events.push({ ...input, nodes: nodes ?? (await this.look()) });
    this.notifier.notify();
  }

  private send(bytes: string): Promise<void> {
    return this.terminal.send(bytes, { signal: this.ended.signal, sent: false });
  }

  private async take(key: Key): Promise<void> {
    const { sequence = "", name } = key;
    if (sequence === STOP) return this.tell({ kind: "stop" });
    if (name === "f8") return this.check();
    // The person's terminal answers the program's questions, which the emulator has done already.
    if (!isPrintable(sequence) && (!name || name === "undefined")) return;
    if (!this.command && (await this.shell.atPrompt())) this.command = { prompt: this.terminal.screen.lineToCursor(), text: "" };
    if (this.command) return this.edit(this.command, key);
    await this.tell(isPrintable(sequence) ? { kind: "text", text: sequence } : { kind: "key", chord: chordOf(key) });
    await this.send(sequence);
  }

  private async edit(command: { prompt: string; text: string | undefined }, { sequence = "", name, ctrl }: Key): Promise<void> {
    if (name !== "return" && name !== "enter") {
      command.text = isPrintable(sequence) && command.text !== undefined ? command.text + sequence : undefined;
      if (ctrl && name === "c") this.command = undefined;
      return this.send(sequence);
    }
    this.command = undefined;
    const text = command.text ?? (await this.editedLine()).slice(command.prompt.length);
    if (!text.trim()) return this.send(command.text === undefined ? KILL_LINE + sequence : sequence);
    // The line is taken back and submitted, since only that gives its exit code.
    await this.send(KILL_LINE);
    await this.terminal.settle(SETTLE_MS);
    await this.tell({ kind: "command", text });
    const inputs = this.terminal.inputs;
    let isOver = false;
    void this.shell
      .run(text, this.ended.signal)
      .then(({ exit_code }) => (exit_code === undefined ? undefined : this.tell({ kind: "exit", code: exit_code }, [])))
      // The shell has ended, or tells no exit codes. The line stays a step that types it.
      .catch(() => {})
      .finally(() => {
        isOver = true;
      });
    while (!isOver && this.terminal.inputs === inputs) await this.terminal.screen.notifier.wait(20);
    await this.terminal.settle(SETTLE_MS);
  }

  /** The shell has shown every key once it shows a mark that is typed after them. The mark stays on its line. */
  private async editedLine(): Promise<string> {
    const { screen } = this.terminal;
    await this.send((this.terminal.editsLines ? END_OF_LINE : "") + MARK);
    await poll(ECHO_MS, () => screen.lineToCursor().endsWith(MARK) || undefined, { notifier: screen.notifier, signal: this.ended.signal });
    return screen.lineToCursor().replace(new RegExp(`${MARK}$`), "");
  }

  private async check(): Promise<void> {
    const isAtPrompt = this.command !== undefined || (await this.shell.atPrompt());
    const nodes = await this.look();
    const lines = (nodes[0]?.children ?? []).filter(({ name }) => name.trim());
    const line = lines.at(isAtPrompt ? -2 : -1);
    if (line) await this.tell({ kind: "check", keys: [line.key] }, nodes);
  }
}
