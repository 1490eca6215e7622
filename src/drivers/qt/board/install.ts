import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PalpaError } from "../../../core/errors.ts";
import { clip, quote } from "../../../core/text/quoting.ts";
import type { BoardShell } from "./shell.ts";

/** Anyone can make a name in /tmp, so the folder counts only if it is this user's own. */
const ENTER = 'd=/tmp/palpa-probe-$(id -u); umask 077; mkdir -p "$d" && [ -O "$d" ] && [ ! -L "$d" ] && chmod 700 "$d" && cd "$d"';

const hashOf = (data: Buffer | string): string => createHash("sha256").update(data).digest("hex");

/** Copies files to a board unless their hashes show that they are there. Gives their folder, which is named after those hashes. */
export async function install(shell: BoardShell, source: string, names: string[], progress: (message: string) => void): Promise<string> {
  const board = shell.host.name;
  const files = names.toSorted().map((name) => ({ name, data: readFileSync(join(source, name)) }));
  const sums = files.map(({ name, data }) => `${hashOf(data)}  ${name}\n`).join("");
  const version = hashOf(sums).slice(0, 16);
  const run = async (script: string, input: Buffer | string): Promise<string> => {
    const { code, stdout, stderr } = await shell.run(`${ENTER} && mkdir -p ${version}/generic && cd ${version} && ${script}`, input);
    if (code === 0) return stdout;
    throw new PalpaError(
      "denied",
      `The probe cannot be kept in /tmp/palpa-probe-UID on ${board}${stderr && `: ${quote(clip(stderr, 300))}`}. That must be a folder of the account's own, with room in it.`,
    );
  };
  const folderIfWhole = (): Promise<string> => run("if sha256sum -c >/dev/null 2>&1; then pwd; fi", sums);
  const kept = await folderIfWhole();
  if (kept) return kept;
  progress(`Copying the probe to ${board}`);
  // A new file, since a running program may have the old one mapped.
  for (const { name, data } of files) await run(`{ cat > new.$$ && chmod 700 new.$$ && mv new.$$ ${name} || ! rm -f new.$$; }`, data);
  const copied = await folderIfWhole();
  if (copied) return copied;
  throw new PalpaError("missing_dependency", `The probe's copy on ${board} cannot be verified. Check that it has sha256sum.`);
}
