// The CLI's side of the connection to its background process. The thin client loads this, so it imports next to nothing.
import { lstatSync, readFileSync, statSync } from "node:fs";

import { join } from "node:path";
import { PalpaError } from "../../core/errors.ts";

/** How often the background process tells a waiting client that it is alive. */
export const HEARTBEAT_MS = 1000;
/** Beats are counted, and not time, so that a client that was itself suspended does not take the other side for frozen. */
const MOST_MISSED_BEATS = 15;

/** Differs after an upgrade or a rebuild. `root` is the package's folder. */
export function buildIdOf(root: string): string {
  const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  return `${version} ${statSync(join(root, "dist", "palpa.js")).mtimeMs}`;
}

/** Where this user's sockets are, and the notes that lead to them. */
export function runtimeFolder(): string {
  const { TMPDIR, TMP, TEMP } = process.env;
  // A folder that is called just `palpa` would make a project of the one around it.
  if (process.platform === "win32") return join(TEMP ?? TMP ?? ".", "palpa-run");
  const temporary = (TMPDIR || TMP || TEMP || "/tmp").replace(/(.)\/$/, "$1");
  // A socket's path has room for about 100 bytes.
  return join(temporary.length < 55 ? temporary : "/tmp", `palpa-${process.geteuid?.()}`);
}

export function isPrivate(folder: string): boolean {
  const stats = lstatSync(folder, { throwIfNoEntry: false });
  return stats?.isDirectory() === true && (process.platform === "win32" || (stats.uid === process.geteuid?.() && !(stats.mode & 0o077)));
}

/** The file that has the address at which such a call was last served. It is only a hint, which the process there checks. */
export function shortcutFor(argv: string[], cwd: string, env: Record<string, string | undefined>): string {
  const instance = argv.filter((word, at) => word.startsWith("--instance=") || argv[at - 1] === "--instance");
  const key = [cwd, env.PALPA_HOME, env.PALPA_INSTANCE, ...instance].join("\0");
  // FNV-1a, since loading node:crypto would take a tenth of the call.
  let hash = 0x811c9dc5;
  for (let at = 0; at < key.length; at++) hash = Math.imul(hash ^ key.charCodeAt(at), 0x01000193);
  return `${hash >>> 0}.address`;
}

export const pidFileOf = (address: string): string => join(runtimeFolder(), `${address.split(/[\\/]/).at(-1)}.pid`);

/** The pid of the process that listens at an address. */
export function pidAt(address: string): number | undefined {
  try {
    return Number(readFileSync(pidFileOf(address), "utf8")) || undefined;
  } catch {
    return undefined;
  }
}

/** A connection on which a request has been sent. */
export interface Connection {
  listen(onText: (text: string) => void, onClose: () => void): void;
  close(): void;
}

export const lineOf = (message: object): string => `${JSON.stringify(message)}\n`;

/** Gives the first line that is neither progress nor a heartbeat, and closes the connection. */
export function answerOn<Answer extends object>(
  connection: Connection,
  address: string,
  progress: (message: string) => void,
): Promise<Answer> {
  return new Promise((resolve, reject) => {
    let [pending, missed] = ["", 0];
    const end = (outcome: Answer | PalpaError): void => {
      clearInterval(watch);
      connection.close();
      if (outcome instanceof PalpaError) reject(outcome);
      else resolve(outcome);
    };
    const watch = setInterval(() => {
      if (++missed < MOST_MISSED_BEATS) return;
      const pid = pidAt(address);
      end(
        new PalpaError(
          "app_hung",
          `palpa's background process${pid ? ` (pid ${pid})` : ""} does not answer. Run palpa stop, which ends it and its apps.`,
        ),
      );
    }, HEARTBEAT_MS);
    const onText = (text: string): void => {
      missed = 0;
      const lines = text.split("\n");
      lines[0] = pending + lines[0];
      pending = lines.pop() ?? "";
      for (const line of lines) {
        const response = JSON.parse(line);
        if (!("progress" in response || "alive" in response)) end(response);
        else if (response.progress) progress(response.progress);
      }
    };
    connection.listen(onText, () =>
      end(new PalpaError("app_gone", "palpa's background process ended during the call, and its apps with it. Open the app again.")),
    );
  });
}
