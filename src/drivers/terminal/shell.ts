// Runs one command in an interactive shell. A hook in its prompt tells the exit code in a sequence that shows nothing.
import { basename } from "node:path";
import type { IMarker } from "@xterm/headless";
import { describeExit } from "../../core/call/app.ts";
import { PalpaError } from "../../core/errors.ts";
import type { Shell } from "../../core/model/capabilities.ts";
import { poll } from "../../core/waiting.ts";
import { commandOf, foregroundOf, modesOf } from "./kernel.ts";
import type { Terminal } from "./terminal.ts";

const OSC = 7770;
const TELL = String.raw`printf '\033]${OSC};%s;%s\007'`;
const POSIX = `case $PS1 in *${OSC}*) ;; *) PS1=$(${TELL} '$$' '$?')$PS1;; esac`;
/** Each may run twice in one shell, and leaves `$?` to the prompt's own code. */
const HOOKS: Record<string, string> = {
  bash: `__palpa() { local s=$?; ${TELL} $$ $s; return $s; }; [[ $PROMPT_COMMAND = *__palpa* ]] || { PROMPT_COMMAND="__palpa\${PROMPT_COMMAND:+;$PROMPT_COMMAND}"; PS0+=$(${TELL}); }; history -d -1 2>&-`,
  zsh: `__palpa() { local s=$?; ${TELL} $$ $s; return $s }; __palpa0() { ${TELL} }; precmd_functions=(__palpa \${precmd_functions:#__palpa}); preexec_functions=(\${preexec_functions:#__palpa0} __palpa0)`,
  sh: POSIX,
  dash: POSIX,
  ash: POSIX,
};
const HOOK_MS = 10_000;
const LOOK_MS = 500;

interface RunningCommand {
  shell: number;
  /** The line breaks of its echo that are still to come. */
  echoing: number;
  start?: IMarker;
  started?: boolean;
  result?: { output: string; exit_code: number };
}

/** The shell's name, where the command starts one that prompts. */
function interactiveShell([program = "", ...args]: string[]): string | undefined {
  const name = basename(program);
  const runsScript = args.some(
    (arg, at) => /^-\w*c/.test(arg) || (!/^[-+]/.test(arg) && !/^(--rcfile|--init-file|[-+][oO])$/.test(args[at - 1] ?? "")),
  );
  return Object.hasOwn(HOOKS, name) && !runsScript ? name : undefined;
}

export class PromptedShell implements Shell {
  private readonly hooked = new Set<number>();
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
      if (last && --last.echoing === 0) last.start = screen.mark();
    });
    screen.terminal.parser.registerOscHandler(OSC, (data) => {
      const [shell = 0, exit_code = 0] = data.split(";").map(Number);
      const last = this.running.at(-1);
      // With no numbers it says that the output starts here, which beats counting the lines of an echo that may be drawn twice.
      if (!shell && last && !last.started) {
        last.start?.dispose();
        Object.assign(last, { started: true, echoing: 0, start: screen.mark() });
      }
      if (!shell) return true;
      this.hooked.add(shell);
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

  async run(line: string, signal: AbortSignal): Promise<{ output: string; exit_code: number }> {
    const { terminal } = this;
    const shell = this.shellInFront();
    if (!shell) throw new PalpaError("not_editable", "No shell is waiting for a command any more. Take a snapshot to see what runs.");
    if (!this.hooked.has(shell.pid)) await this.hook(shell, signal);
    const text = line.replace(/\r\n?/g, "\n").trimEnd();
    // In braces, several lines are one command with one exit code.
    const whole = text.includes("\n") ? `{ ${text}\n}` : text;
    const running: RunningCommand = { shell: shell.pid, echoing: whole.split("\n").length };
    this.running.push(running);
    await terminal.type(`${whole}\n`, { signal, sent: false });
    this.promptDue.inputs = terminal.inputs;
    while (!running.result) {
      if (terminal.exitStatus && terminal.exitStatus.exit_code === undefined)
        throw new PalpaError(
          "app_gone",
          `The shell ${describeExit(terminal.exitStatus)} before the command was done. Read what it left, and open it again.`,
        );
      if (terminal.exitStatus) this.finish(running, terminal.exitStatus.exit_code ?? 0);
      else if (!(await terminal.screen.notifier.wait(LOOK_MS, signal))) await terminal.refuseIfStopped();
    }
    return running.result;
  }

  private isReady(): boolean {
    const shell = this.shellInFront();
    if (!shell || this.terminal.echoes.open || this.running.some((each) => each.shell === shell.pid)) return false;
    // These two edit the line themselves, so in line mode it is their `read` that waits.
    return !(["bash", "zsh"].includes(shell.name) && modesOf(this.terminal.line.tty)?.byLine);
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

  private shellInFront(): { pid: number; name: string } | undefined {
    const pid = foregroundOf(this.terminal.line.pid);
    const name = pid === undefined ? undefined : interactiveShell(commandOf(pid));
    return pid !== undefined && name ? { pid, name } : undefined;
  }

  private async hook({ pid, name }: { pid: number; name: string }, signal: AbortSignal): Promise<void> {
    const { screen, line } = this.terminal;
    // The line ends by wiping itself off the screen, for which it has to know its own length.
    const wiping = (rows: number): string => `${HOOKS[name]}; printf '\\033[%dA\\r\\033[J' ${String(rows).padStart(2)}`;
    const rows = Math.ceil((screen.buffer.cursorX + wiping(0).length) / screen.terminal.cols);
    await line.write(`${wiping(rows)}\r`, signal);
    const deadline = Date.now() + HOOK_MS;
    while (!this.hooked.has(pid) && !this.terminal.exitStatus && Date.now() < deadline) {
      if (!(await screen.notifier.wait(LOOK_MS, signal))) await this.terminal.refuseIfStopped();
    }
    if (!this.hooked.has(pid))
      throw new PalpaError(
        "unsupported",
        "This shell's prompt does not tell exit codes, and the command was not sent. Use type, and expect its output.",
      );
    this.promptDue.inputs = this.terminal.inputs;
    await this.awaitPrompt();
  }

  private finish(running: RunningCommand, exit_code: number): void {
    const { screen } = this.terminal;
    const { start, echoing } = running;
    const from = start && !start.isDisposed ? start.line : echoing > 0 ? screen.cursorRow + 1 : 0;
    const output = screen
      .lines(from, screen.cursorRow + 1)
      .map(({ text }) => text.trimEnd())
      .join("\n");
    start?.dispose();
    running.result = { output, exit_code };
    this.running = this.running.filter((each) => each !== running);
  }
}
