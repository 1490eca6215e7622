import { PalpaError } from "../../core/errors.ts";
import type { Clipboard, Selection } from "../../core/model/capabilities.ts";
import { poll } from "../../core/waiting.ts";
import type { Desktop } from "../../platform/screen/model/desktop.ts";
import { type Launched, launch } from "../../system/processes.ts";
import { type Environment, requireProgram } from "../../system/programs.ts";

const HANDOVER_MS = 5000;

export function holderOf(desktop: Pick<Desktop, "name">): { program: string; install: string } {
  return desktop.name === "X11" ? { program: "xclip", install: "xclip" } : { program: "wl-copy", install: "wl-clipboard" };
}

/** A selection lives in the program that offers it, so a small one holds what palpa wrote until the desktop is closed. */
export class DesktopClipboard implements Clipboard {
  private readonly holders = new Map<Selection, Launched>();

  constructor(
    private readonly desktop: Desktop,
    private readonly env: Environment,
  ) {}

  read(selection: Selection): Promise<string> {
    return this.desktop.readSelection(selection);
  }

  async write(selection: Selection, text: string): Promise<void> {
    const { program, install } = holderOf(this.desktop);
    const args =
      program === "xclip"
        ? ["-quiet", "-selection", selection]
        : ["--foreground", "--type", "text/plain;charset=utf-8", ...(selection === "primary" ? ["--primary"] : [])];
    const path = requireProgram(program, install, this.env);
    await this.holders.get(selection)?.stop();
    // The text goes through a pipe, since any user can read a command line.
    const holder = await launch([path, ...args], { env: this.env, stdio: ["pipe", "ignore", "ignore"] });
    this.holders.set(selection, holder);
    void holder.exited.then(holder.stop);
    holder.child.stdin?.on("error", () => {}).end(text);
    const holds = async (): Promise<true | undefined> => (await this.read(selection).catch(() => undefined)) === text || undefined;
    if (!(await poll(HANDOVER_MS, holds)))
      throw new PalpaError("not_applied", `The ${selection} does not hold the text that ${program} was given. Run doctor.`);
  }

  async close(): Promise<void> {
    await Promise.all([...this.holders.values()].map((holder) => holder.stop()));
  }
}
