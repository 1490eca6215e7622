import { basename } from "node:path";
import { messageOf, PalpaError } from "../../core/errors.ts";
import type { CallerContext, Check, DriverModule, OpenRequest } from "../../platform/driver-module.ts";
import { findProgram, installCommand, runTool } from "../../system/programs.ts";
import { checkSize, TerminalDriver } from "./driver.ts";
import { historyOff, withoutHistory } from "./history.ts";
import { exitCodeIn, findPane, lastingPane, listPanes } from "./panes.ts";
import { openPty } from "./pty.ts";
import { Terminal } from "./terminal.ts";
import { openPane } from "./tmux.ts";

const SIZE = { width: 80, height: 24 };

function usersShell({ env, cwd }: CallerContext): [string] {
  const path = [env.SHELL, env.COMSPEC, "bash", "sh"].map((name) => name && findProgram(name, env, cwd)).find(Boolean);
  if (!path) throw new PalpaError("bad_input", "A terminal needs a command, and no shell was found. Give one.");
  return [path];
}

const labelOf = ([program = "", ...args]: string[]): string => [basename(program), ...args].join(" ");

async function ptyCheck(caller: CallerContext): Promise<Check> {
  const quiet = { log() {}, event() {}, changed() {}, ended() {} };
  try {
    const [, channel] = await Terminal.open(SIZE, quiet, false, (receiver) =>
      openPty({ ...caller, command: [process.execPath, "--version"] }, SIZE, receiver),
    );
    await channel.close();
    return { name: "pty", ok: true, detail: "a program starts in one" };
  } catch (error) {
    return { name: "pty", ok: false, detail: messageOf(error), cure: "Install palpa again, without --omit=optional." };
  }
}

async function tmuxCheck({ env }: CallerContext): Promise<Check> {
  const version = (await runTool("tmux", ["-V"], { env })).stdout.trim();
  const [major = 0, minor = 0] = /(\d+)\.(\d+)/.exec(version)?.slice(1).map(Number) ?? [];
  const ok = major > 3 || (major === 3 && minor >= 2);
  return {
    name: "tmux",
    ok,
    detail: ok ? version : `${version || "not found"}; panes and lasting terminals need 3.2 or newer`,
    cure: installCommand("tmux"),
  };
}

export const driver: DriverModule = {
  async open(request: OpenRequest, link) {
    const { env, lasting, viewport: size = SIZE } = request;
    checkSize(size);
    if (request.pane === undefined && !lasting) {
      const command = request.command ?? usersShell(request);
      const [terminal] = await Terminal.open(size, link, false, (receiver) =>
        openPty(withoutHistory({ ...request, command }), size, receiver),
      );
      return new TerminalDriver(terminal, labelOf(command), true, command);
    }
    if (process.platform === "win32")
      throw new PalpaError("unsupported", "Panes and lasting terminals need tmux, which Windows lacks. Open a command without lasting.");
    const { pane, isNew } =
      request.pane === undefined
        ? await lastingPane({ ...request, env: historyOff(env) }, request.name, size)
        : { pane: await findPane(request.pane, env), isNew: false };
    const [terminal, channel] = await Terminal.open(size, link, pane.lasting !== "", (receiver) => openPane(pane, env, receiver));
    const owned = pane.lasting !== "" && !request.readOnly;
    const route = `tmux pane ${pane.id} (${pane.place})${pane.lasting ? `, lasting and ${isNew ? "new" : "found again"}` : ""}`;
    return new TerminalDriver(
      terminal,
      request.command ? labelOf(request.command) : pane.place,
      owned,
      isNew ? request.command : undefined,
      route,
      owned ? channel.kill : undefined,
    );
  },

  async discover({ env }) {
    return (await listPanes(env)).map(({ id, place, program, title, lasting }) => {
      const code = lasting ? exitCodeIn(title) : undefined;
      return {
        open: { pane: id },
        title: place,
        detail:
          code === undefined
            ? `${lasting ? "lasting, " : ""}running ${lasting ? "" : program}`.trim()
            : `lasting, exited with code ${code}`,
      };
    });
  },

  async doctor(caller, pid) {
    return pid === undefined ? Promise.all([ptyCheck(caller), ...(process.platform === "win32" ? [] : [tmuxCheck(caller)])]) : [];
  },
};
