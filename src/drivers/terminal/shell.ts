// Runs one command in an interactive shell. A hook in its prompt tells the exit code in a sequence that shows nothing.

import type { IMarker } from "@xterm/headless";
import { describeExit } from "../../core/call/app.ts";
import { PalpaError } from "../../core/errors.ts";
import type { Shell } from "../../core/model/capabilities.ts";
import { poll } from "../../core/waiting.ts";
import { procFile, procLink, statOf } from "../../platform/procfs/process.ts";
import { commandOf, foregroundOf, isWorking, modesOf } from "./kernel.ts";
import { commandLine, hookOf, interactiveShell, MEND_KEY, OSC, type ShellName, TELL_LAST } from "./shell-hooks.ts";
import type { Terminal } from "./terminal.ts";

const HOOK_MS = 10_000;
const LOOK_MS = 500;

interface RunningCommand {
  shell: number;
  /** The line breaks of its echo that are still to come. */
  echoing: number;
  start?: IMarker;
  started?: boolean;
  /** The last thing that the shell printed was its continuation prompt. */
  wantsMore?: boolean;
  /** Taken before the shell drew something of its own after it. */
  output?: string;
  result?: { output: string; exit_code?: number };
}

interface ShellProcess {
  pid: number;
  name: ShellName;
  /** Differs after an `exec`, which keeps the pid and loses the hook. */
  image: string;
}

const isOver = (pid: number): boolean => ["", "Z"].includes(statOf(pid).state);
const imageOf = (pid: number): string => `${pid} ${procFile(pid, "auxv")}`;

export class PromptedShell implements Shell {
  private readonly hooked = new Set<string>();
  private running: RunningCommand[] = [];
  /** A prompt follows the shell's start and the end of a command, unless other input than `inputs` has gone in. */
  private promptDue = { since: Date.now(), inputs: 0 };

  /** `started` is the command, where it has only now been started. */
  constructor(
    private readonly terminal: Terminal,
    private readonly started: string[] = [],
  ) {
    const { screen } = terminal;
    screen.terminal.onLineFeed(() => {
      const last = this.running.at(-1);
      if (last) last.wantsMore = false;
      if (last && --last.echoing === 0) last.start = screen.mark();
    });
    screen.terminal.parser.registerOscHandler(OSC, (data) => {
      const [word] = data.split(";");
      const [shell = 0, exit_code = 0] = data.split(";").map(Number);
      const last = this.running.at(-1);
      if (word === "more" && last) last.wantsMore = true;
      if (word === "end" && last?.started) last.output = this.outputOf(last, screen.cursorRow + 1);
      // This beats counting the lines of an echo that may be drawn twice.
      if (word === "start" && last && !last.started) {
        last.start?.dispose();
        Object.assign(last, { started: true, echoing: 0, start: screen.mark() });
      }
      if (!shell) return true;
      this.hooked.add(imageOf(shell));
      this.promptDue.since = Date.now();
      // A prompt that is drawn again before the line was taken ends no command.
      const ended = this.running.find((each) => each.shell === shell && each.echoing <= 0);
      if (ended) this.finish(ended, exit_code);
      return true;
    });
  }

  async atPrompt(): Promise<boolean> {
    await this.awaitPrompt();
    return this.isReady();
  }

  async run(line: string, signal: AbortSignal): Promise<{ output: string; exit_code?: number }> {
    const { terminal } = this;
    const shell = this.shellInFront();
    if (!shell) throw new PalpaError("not_editable", "No shell is waiting for a command any more. Take a snapshot to see what runs.");
    if (!this.hooked.has(shell.image)) await this.hook(shell, signal);
    const editsKeys = !modesOf(terminal.channel.tty)?.byLine && !terminal.screen.terminal.modes.bracketedPasteMode;
    const whole = commandLine(shell.name, line.replace(/\r\n?/g, "\n").replace(/\n+$/, ""), {
      editsKeys,
      room: terminal.screen.terminal.cols - terminal.screen.buffer.cursorX,
    });
    // In a lasting terminal the program is the child of a launcher.
    const isTheProgram = terminal.channel.pid === (terminal.lasting ? statOf(shell.pid).parent : shell.pid);
    const running: RunningCommand = { shell: shell.pid, echoing: whole.split("\n").length };
    this.running.push(running);
    await terminal.type(`${whole}\n`, { signal, sent: false }, true);
    this.promptDue.inputs = terminal.inputs;
    while (!running.result) {
      if (terminal.exitStatus && terminal.exitStatus.exit_code === undefined)
        throw new PalpaError(
          "app_gone",
          `The shell ${describeExit(terminal.exitStatus)} before the command was done. Read what it left, and open it again.`,
        );
      if (terminal.exitStatus) this.finish(running, terminal.exitStatus.exit_code ?? 0);
      else if (!isTheProgram && isOver(shell.pid)) await this.outlast(running);
      else if (!(await terminal.screen.notifier.wait(LOOK_MS, signal))) {
        await terminal.refuseIfStopped();
        await this.mendHook(shell, running, signal);
      }
    }
    return running.result;
  }

  /** The shell has ended, and what started it goes on. A mere wrapper ends too, and then tells the exit code. */
  private async outlast(running: RunningCommand): Promise<void> {
    const { terminal } = this;
    await terminal.settle(LOOK_MS, 0);
    if (isOver(terminal.channel.pid)) await terminal.screen.notifier.wait(LOOK_MS);
    else if (!terminal.exitStatus) this.finish(running);
  }

  /** A command that has replaced the prompt, or the shell itself, leaves a shell that waits at a prompt and has told nothing. */
  private async mendHook(shell: ShellProcess, running: RunningCommand, signal: AbortSignal): Promise<void> {
    const { screen, channel } = this.terminal;
    const now = this.shellInFront();
    if (running.result || now?.pid !== shell.pid || running.echoing > 0 || running.wantsMore || !this.readsCommands(now)) return;
    const output = this.outputOf(running, screen.cursorRow);
    if (now.image !== shell.image) {
      running.output = output;
      return this.finish(running, 0);
    }
    if (now.name === "fish") return;
    running.output ??= output;
    if (now.name === "dash" || now.name === "ash") return this.hook(now, signal, TELL_LAST);
    if (now.name === "zsh") process.kill(now.pid, "SIGURG");
    else if (screen.terminal.modes.bracketedPasteMode) await channel.write(MEND_KEY, signal);
    // With its hook in place it does not answer: it was `read -e` that waited.
    await poll(LOOK_MS, () => running.result, { signal, notifier: screen.notifier });
    running.output = undefined;
  }

  /** dash reads a command in blocks, and its `read` takes a byte at a time. The others edit a command themselves. */
  private readsCommands({ pid, name }: ShellProcess): boolean {
    if (isWorking(pid)) return false;
    if (name === "dash") return /^(0|63) 0x0 0x\w+ 0x\w{3,} /.test(procFile(pid, "syscall"));
    // ash's `read -n` leaves line mode too, but not the keys that send signals.
    const modes = modesOf(this.terminal.channel.tty);
    return modes?.byLine === false && !(name === "ash" && modes.signals);
  }

  private isReady(): boolean {
    const shell = this.shellInFront();
    if (!shell || this.terminal.echoes.open || this.running.some((each) => each.shell === shell.pid)) return false;
    // These edit the line themselves, so in line mode it is their `read` that waits.
    return !(shell.name !== "dash" && modesOf(this.terminal.channel.tty)?.byLine);
  }

  /** A shell's start-up files and the code of its prompt may sleep, and then it looks like one whose `read` waits. */
  private async awaitPrompt(): Promise<void> {
    const { terminal, promptDue } = this;
    await terminal.settle(LOOK_MS, 0);
    const isComing = (): boolean => {
      if (terminal.exitStatus || terminal.inputs !== promptDue.inputs || this.running.length > 0 || this.isReady()) return false;
      return this.hooked.size > 0 || (interactiveShell(this.started) !== undefined && terminal.screen.buffer.cursorX === 0);
    };
    if (!isComing()) return;
    await poll(promptDue.since + HOOK_MS - Date.now(), () => !isComing() || undefined);
    await terminal.settle(LOOK_MS, 0);
  }

  private shellInFront(): ShellProcess | undefined {
    const pid = foregroundOf(this.terminal.channel.pid);
    const name = pid === undefined ? undefined : interactiveShell(commandOf(pid), procLink(pid, "exe"));
    return pid !== undefined && name ? { pid, name, image: imageOf(pid) } : undefined;
  }

  private async hook({ name, image }: ShellProcess, signal: AbortSignal, before = ""): Promise<void> {
    const { screen, channel } = this.terminal;
    this.hooked.delete(image);
    // The line ends by wiping itself off the screen, for which it has to know its own length.
    const wiping = (rows: number): string => `${before}${hookOf(name)}; printf '\\033[%dA\\r\\033[J' ${String(rows).padStart(2)}`;
    const rows = Math.ceil((screen.buffer.cursorX + wiping(0).length) / screen.terminal.cols);
    await channel.write(`${wiping(rows)}\r`, signal);
    const deadline = Date.now() + HOOK_MS;
    while (!this.hooked.has(image) && !this.terminal.exitStatus && Date.now() < deadline) {
      if (!(await screen.notifier.wait(LOOK_MS, signal))) await this.terminal.refuseIfStopped();
    }
    if (!this.hooked.has(image))
      throw new PalpaError(
        "unsupported",
        "This shell's prompt does not tell exit codes, and the command was not sent. Use type, and expect its output.",
      );
    this.promptDue.inputs = this.terminal.inputs;
    await this.awaitPrompt();
  }

  private outputOf({ start, echoing }: RunningCommand, endRow: number): string {
    const { screen } = this.terminal;
    const from = start && !start.isDisposed ? start.line : echoing > 0 ? screen.cursorRow + 1 : 0;
    return screen
      .lines(from, endRow)
      .map(({ text }) => text.trimEnd())
      .join("\n");
  }

  private finish(running: RunningCommand, exit_code?: number): void {
    const output = running.output ?? this.outputOf(running, this.terminal.screen.cursorRow + 1);
    running.start?.dispose();
    running.result = { output, exit_code };
    this.running = this.running.filter((each) => each !== running);
  }
}
