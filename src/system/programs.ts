import { execFile } from "node:child_process";
import { delimiter, resolve } from "node:path";
import { split } from "shlex";
import which from "which";
import { messageOf, PalpaError } from "../core/errors.ts";

export type Environment = Record<string, string | undefined>;

/** Backslashes are literal except before a quote, as in `CommandLineToArgvW`. */
export function splitWindowsCommand(line: string): string[] {
  const words = line.match(/(?:\\\\|\\"|"(?:\\\\|\\"|[^"])*"?|[^\s"])+/g) ?? [];
  return words.map((word) =>
    word.replace(/(\\*)"/g, (_, slashes: string) => "\\".repeat(slashes.length >> 1) + (slashes.length % 2 ? '"' : "")),
  );
}

/** The words of a command line, as the platform's shell would split it. Nothing is expanded. */
export function splitCommand(line: string): [string, ...string[]] {
  let words: string[];
  try {
    words = process.platform === "win32" ? splitWindowsCommand(line) : split(line);
  } catch (error) {
    throw new PalpaError("bad_input", `The command cannot be split into words: ${messageOf(error)}. Close its quotes.`);
  }
  const [program, ...rest] = words;
  if (!program) throw new PalpaError("bad_input", "The command is empty. Name a program.");
  return [program, ...rest];
}

/** Windows runs a batch file through cmd, which reads these characters as its own however they are quoted. */
export function checkBatchArguments(program: string, args: string[]): void {
  if (process.platform === "win32" && /\.(bat|cmd)$/i.test(program) && [program, ...args].some((word) => /["%\r\n]/.test(word)))
    throw new PalpaError("bad_input", `A batch file cannot be given ", % or a line break as they are. Pass that value in env.`);
}

/** The command line of a batch file, with each argument in quotes, inside which cmd leaves & and its like alone. */
export function batchCommandLine(program: string, args: string[]): string | undefined {
  if (process.platform !== "win32" || !/\.(bat|cmd)$/i.test(program)) return undefined;
  checkBatchArguments(program, args);
  return `/d /v:off /s /c "${[program, ...args].map((word) => `"${word}"`).join(" ")}"`;
}

/** One environment over another. On Windows, `path` and `Path` are one variable. */
export function overlaid(base: Environment, own: Environment = {}): Environment {
  const spelled = (name: string): string =>
    (process.platform === "win32" && Object.keys(base).find((known) => known.toUpperCase() === name.toUpperCase())) || name;
  return { ...base, ...Object.fromEntries(Object.entries(own).map(([name, value]) => [spelled(name), value])) };
}

/** The full path of a program, as a shell in `cwd` with this environment would find it. */
export function findProgram(name: string, env: Environment = process.env, cwd: string = process.cwd()): string | undefined {
  const windows = process.platform === "win32";
  const folders = [...(windows ? [cwd] : []), ...(env.PATH ?? env.Path ?? "").split(delimiter).filter(Boolean)];
  const isPath = (windows ? /[\\/]/ : /\//).test(name);
  const path = folders.map((folder) => resolve(cwd, folder)).join(delimiter);
  return which.sync(isPath ? resolve(cwd, name) : name, { path, pathExt: env.PATHEXT, nothrow: true }) ?? undefined;
}

const OTHER_INSTALLS: Partial<Record<NodeJS.Platform, Record<string, string>>> = {
  win32: { "openssh-client": "Add-WindowsCapability -Online -Name OpenSSH.Client~~~~0.0.1.0", "default-jdk": "install a JDK" },
  darwin: { "openssh-client": "brew install openssh", "default-jdk": "brew install openjdk", tmux: "brew install tmux" },
};

/** The command that installs these Debian packages, or what stands for them on another system. */
export function installCommand(packages: string): string {
  if (process.platform === "linux") return `sudo apt-get install ${packages}`;
  return OTHER_INSTALLS[process.platform]?.[packages] ?? `install ${packages}`;
}

/** A program that palpa itself needs. `install` is the Debian package that has it. */
export function requireProgram(name: string, install: string, env: Environment = process.env): string {
  const path = findProgram(name, env);
  if (!path) throw new PalpaError("missing_dependency", `${name} is not installed. Install it: ${installCommand(install)}`);
  return path;
}

export interface Finished {
  ok: boolean;
  stdout: string;
  stderr: string;
}

/** Runs a tool that ends by itself. A tool that is missing or fails is `ok: false`, with the reason in `stderr`. */
export function runTool(
  program: string,
  args: string[],
  options: { env?: Environment; cwd?: string; timeoutMs?: number; signal?: AbortSignal } = {},
): Promise<Finished> {
  const { timeoutMs: timeout = 10_000, ...rest } = options;
  return new Promise((done) => {
    execFile(program, args, { ...rest, timeout, maxBuffer: 64 * 1024 * 1024, windowsHide: true }, (error, stdout, stderr) =>
      done({ ok: !error, stdout, stderr: stderr || (error?.message ?? "") }),
    ).stdin?.end();
  });
}
