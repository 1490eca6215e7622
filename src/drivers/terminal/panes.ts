// Finding the panes of tmux, and making those that outlive palpa.

import { createHash } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { join as joinWords, quote } from "shlex";
import { PalpaError } from "../../core/errors.ts";
import type { OpenRequest } from "../../platform/driver-module.ts";
import { type Environment, findProgram, requireProgram, runTool } from "../../system/programs.ts";
import type { Size } from "./channel.ts";
import { QUICK_ESCAPE } from "./keys.ts";

export interface Pane {
  id: string;
  session: string;
  /** `session:window.pane` */
  place: string;
  program: string;
  title: string;
  /** Of a lasting terminal: the digest of its command. */
  lasting: string;
}

const FORMAT =
  "#{pane_id}\t#{session_id}\t#{session_name}:#{window_index}.#{pane_index}\t#{pane_current_command}\t#{@palpa_command}\t#{pane_title}";
const SERVER_LEFT = /server exited|lost server/;
const EXIT_TITLE = /^palpa: exited with (\d+)$/;

/** A lasting terminal's program is followed by a title with its exit code, which so arrives after all its output. */
export function exitCodeIn(title: string): number | undefined {
  const code = EXIT_TITLE.exec(title)?.[1];
  return code === undefined ? undefined : Number(code);
}

function paneFrom(line: string): Pane {
  const [id = "", session = "", place = "", program = "", lasting = "", ...title] = line.split("\t");
  return { id, session, place, program, lasting, title: title.join(" ") };
}

export async function listPanes(env: Environment): Promise<Pane[]> {
  const tmux = findProgram("tmux", env);
  const { stdout = "" } = tmux ? await runTool(tmux, ["-u", "list-panes", "-a", "-F", FORMAT], { env }) : {};
  return stdout.split("\n").filter(Boolean).map(paneFrom);
}

/** By its id, its place, or the name of its session or window. */
export async function findPane(name: string, env: Environment): Promise<Pane> {
  requireProgram("tmux", "tmux", env);
  const all = await listPanes(env);
  const exact = all.filter(({ id, place }) => id === name || id === `%${name}` || place === name);
  const [pane, rival] = exact.length > 0 ? exact : all.filter(({ place }) => place.startsWith(`${name}:`) || place.startsWith(`${name}.`));
  const known = all
    .slice(0, 20)
    .map(({ id, place }) => `${id} (${place})`)
    .join(", ");
  if (!pane)
    throw new PalpaError("not_found", `tmux has no pane ${JSON.stringify(name)}. ${known ? `It has ${known}.` : "It is not running."}`);
  if (rival) throw new PalpaError("ambiguous", `${name} has several panes. Name one: ${known}.`);
  return pane;
}

function launcher({ env, cwd }: OpenRequest, command: string[], folder: string): string {
  const passed = Object.entries({ ...QUICK_ESCAPE, ...env }).filter(
    ([name, value]) =>
      value !== undefined && /^[A-Za-z_]\w*$/.test(name) && !/^(TERM|TMUX|TMUX_PANE|COLUMNS|LINES|PWD|OLDPWD|_)$/.test(name),
  );
  return [
    `rm -rf ${quote(folder)}`,
    ...passed.map(([name, value = ""]) => `export ${name}=${quote(value)}`),
    // Control+C is for the program, and this shell has to live on to tell how it ended.
    "trap : INT QUIT",
    `cd ${quote(cwd)} && (exec ${joinWords(command)})`,
    `printf '\\033]2;palpa: exited with %s\\007' $?`,
    "trap '' INT QUIT",
    "exec sleep 2147483647",
  ].join("\n");
}

/** The lasting terminal of this name. Where there is none, it is started. */
export async function lastingPane(request: OpenRequest, name: string, { width, height }: Size): Promise<{ pane: Pane; isNew: boolean }> {
  const { env, command } = request;
  const tmux = requireProgram("tmux", "tmux", env);
  const session = `palpa-${name.replace(/[. ]/g, "_")}`;
  const digest = command && createHash("sha256").update(JSON.stringify(command)).digest("hex").slice(0, 16);
  const found = (await listPanes(env)).find(({ place }) => place.startsWith(`${session}:`));
  if (found && digest && found.lasting !== digest)
    throw new PalpaError(
      "bad_input",
      `The lasting terminal ${name} has another command. Open it with no command and close it, or choose another name with as.`,
    );
  if (found) return { pane: found, isNew: false };
  if (!command || !digest)
    throw new PalpaError("not_found", `There is no lasting terminal ${name}. Give a command to start one, or call apps.`);
  // Through a file, since the environment may hold secrets and any user can read a command line.
  const folder = mkdtempSync(join(tmpdir(), "palpa-lasting-"));
  writeFileSync(join(folder, "start"), launcher(request, command, folder), { mode: 0o600 });
  const own = `=${session}:`;
  const commands = [
    ["new-session", "-d", "-P", "-F", FORMAT, "-s", session, "-x", String(width), "-y", String(height), "/bin/sh", join(folder, "start")],
    ["set-option", "-p", "-t", own, "@palpa_command", digest],
    ["set-option", "-pq", "-t", own, "allow-set-title", "on"],
    ["resize-window", "-t", own, "-x", String(width), "-y", String(height)],
  ];
  const start = () => runTool(tmux, ["-u", ...commands.flatMap((words) => [...words, ";"])], { env });
  // A server ends with its last session, and drops a client that comes at that moment.
  const started = await start().then((first) => (SERVER_LEFT.test(first.stderr) ? start() : first));
  if (started.ok) return { pane: { ...paneFrom(started.stdout.trimEnd()), lasting: digest }, isNew: true };
  rmSync(folder, { recursive: true, force: true });
  throw new PalpaError("missing_dependency", `tmux did not start the terminal: ${started.stderr.trim()}. It must be 3.2 or newer.`);
}
