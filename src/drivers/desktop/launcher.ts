import { basename } from "node:path";
import { describeExit } from "../../core/call/app.ts";
import { PalpaError } from "../../core/errors.ts";
import type { AppLink, ExitStatus } from "../../core/model/driver.ts";
import { clip, quoteLines } from "../../core/text/quoting.ts";
import { poll } from "../../core/waiting.ts";
import { statOf } from "../../platform/procfs/process.ts";
import type { Desktop, DesktopWindow } from "../../platform/screen/model/desktop.ts";
import { type Launched, launch } from "../../system/processes.ts";
import { type Environment, findProgram } from "../../system/programs.ts";
import { keyOf } from "./nodes.ts";

/** A program that hands over to an instance of itself exits before that one's window comes. */
const HANDOVER_MS = 5000;

function descendsFrom(pid: number | undefined, leader: number): boolean {
  if (pid === leader) return true;
  if (pid === undefined || pid <= 1) return false;
  const { parent, session } = statOf(pid);
  return session === leader || descendsFrom(parent, leader);
}

/** Starts programs on a desktop, with no shell and not through the compositor, and ends them again. */
export class Launcher {
  private readonly started = new Set<Launched>();

  constructor(
    private readonly desktop: Desktop,
    private readonly env: Environment,
    private readonly link: AppLink,
    private readonly timeoutMs: number,
  ) {}

  async start([name = "", ...args]: string[], cwd: string, signal: AbortSignal): Promise<{ window: DesktopWindow; launched: Launched }> {
    const program = findProgram(name, this.env, cwd);
    if (!program)
      throw new PalpaError("missing_dependency", `There is no program ${JSON.stringify(name)} on PATH. Install it, or give its full path.`);
    const before = new Set((await this.desktop.state()).windows.map(keyOf));
    let said: string[] = [];
    let end: (ExitStatus & { at: number }) | undefined;
    const link: AppLink = {
      log: (entry) => {
        said = [...said.slice(-7), clip(entry.text, 300)];
        this.link.log(entry);
      },
      ended: (exitStatus) => {
        end = { ...exitStatus, at: Date.now() };
      },
      event: () => {},
      changed: () => {},
    };
    const launched = await launch([program, ...args], { env: this.env, cwd, link });
    this.started.add(launched);
    const words = (): string => (said.length > 0 ? ` Its last output:\n${quoteLines(said.join("\n"))}` : "");
    const look = async (): Promise<DesktopWindow | undefined> => {
      const fresh = (await this.desktop.state()).windows.filter((window) => !before.has(keyOf(window)));
      const handedOver = end?.exit_code === 0;
      const window = fresh.find(({ pid }) => descendsFrom(pid, launched.pid)) ?? fresh.find(({ pid }) => handedOver || pid === undefined);
      if (!window && end && (!handedOver || Date.now() - end.at > HANDOVER_MS))
        throw new PalpaError("not_applied", `${basename(name)} ${describeExit(end)} and showed no window. Check the command.${words()}`);
      return window;
    };
    try {
      const window = await poll(this.timeoutMs, look, { signal });
      if (window) return { window, launched };
      const next = "Open a program without windows in a terminal, or raise open_timeout_ms.";
      throw new PalpaError("timeout", `${basename(name)} showed no window in ${this.timeoutMs} ms, and was ended. ${next}${words()}`);
    } catch (error) {
      this.started.delete(launched);
      await launched.stop();
      throw error;
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.started].map((launched) => launched.stop()));
  }
}
