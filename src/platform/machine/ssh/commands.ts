import type { ChildProcess } from "node:child_process";
import { PalpaError } from "../../../core/errors.ts";
import { clip, quote } from "../../../core/text/quoting.ts";
import type { HostProfile, Utility } from "../../../system/host-profile.ts";

export interface CommandOutput {
  utility: Utility;
  stdout: string;
  stderr: string;
  code: number | undefined;
  /** The limit that it ran into. */
  cut?: "size" | "time";
}

/** Which end of an output that is too long is worth having. */
export type Keep = "start" | "end";

const MOST_BYTES = 8 * 1024 * 1024;
const MOST_ERROR_CHARACTERS = 4000;
const NOT_FOUND = 127;

export const shellWord = (word: string): string => (/^[\w/@=.,+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

/** The arguments are constants and numbers of palpa's own making, and never a caller's text. */
export function commandLine({ os, utilities }: HostProfile, utility: Utility, args: string[]): string {
  const path = utilities[utility];
  // A login without a terminal gets a short PATH.
  const search = path ? "" : `PATH=$PATH:${os === "qnx" ? "/proc/boot:/system/bin" : "/usr/sbin:/sbin"} `;
  return search + [path ?? utility, ...args].map(shellWord).join(" ");
}

/** What a child prints, within bounds of size and time. It is ended where it passes them, or on a cancel. */
export function outputOf(
  child: ChildProcess,
  utility: Utility,
  keep: Keep,
  timeoutMs: number,
  signal?: AbortSignal,
): Promise<CommandOutput> {
  const chunks: Buffer[] = [];
  let [size, stderr, startDropped] = [0, "", false];
  let cut: CommandOutput["cut"];
  return new Promise((resolve) => {
    const finish = (code?: number | null): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", giveUp);
      child.kill("SIGKILL");
      // A kept connection holds these pipes too, so they do not close with the child.
      for (const stream of child.stdio) stream?.destroy();
      const bytes = Buffer.concat(chunks.splice(0));
      // The rest of a line whose start was dropped could read as an entry of another time.
      const stdout = bytes.toString("utf8", startDropped ? bytes.indexOf("\n") + 1 : 0);
      resolve({ utility, stdout, stderr, code: code ?? undefined, cut });
    };
    const giveUp = (): void => {
      cut = "time";
      finish();
    };
    const timer = setTimeout(giveUp, timeoutMs);
    signal?.addEventListener("abort", giveUp);
    child.stdout?.on("data", (chunk: Buffer) => {
      chunks.push(chunk);
      size += chunk.length;
      if (size > MOST_BYTES) cut = "size";
      if (size > MOST_BYTES && keep === "start") return finish();
      startDropped ||= size > MOST_BYTES;
      while (size > MOST_BYTES) size -= chunks.shift()?.length ?? size;
    });
    child.stderr?.on("data", (chunk: Buffer) => {
      stderr = (stderr + chunk).slice(0, MOST_ERROR_CHARACTERS);
    });
    child.once("close", finish).once("error", (error) => {
      stderr = error.message;
      finish(NOT_FOUND);
    });
  });
}

/** A utility may exit with 0 although it was denied a part, so whatever it says on stderr counts. */
export function warningsOf({ utility, stderr, code, cut }: CommandOutput): string[] {
  const lines = stderr.split("\n").filter((line) => line.trim());
  return [
    ...lines.slice(0, 3).map((line) => `${utility} said ${quote(clip(line.trim(), 200))}.`),
    ...(cut ? [`The output of ${utility} was cut at the limit of ${cut}.`] : []),
    ...(code && lines.length === 0 ? [`${utility} exited with code ${code}.`] : []),
  ];
}

/** For an output of which nothing could be used. */
export function failureOf(output: CommandOutput): PalpaError {
  const { utility, code, cut } = output;
  if (cut === "time")
    return new PalpaError("timeout", `${utility} did not answer in time. Try again, or raise the host's timeout_ms in the config.`);
  if (code === NOT_FOUND)
    return new PalpaError(
      "missing_dependency",
      `The host has no ${utility} on its PATH. Give its full path under utilities in the config.`,
    );
  return new PalpaError("denied", `${warningsOf(output).join(" ")} Check what the host's account may do.`);
}
