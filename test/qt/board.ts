import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startTarget } from "../diagnosis/target.ts";
import { fixturePath } from "./fixture.ts";

export const OFFSCREEN = "QT_QPA_PLATFORM=offscreen";

/** A real sshd with no SFTP, whose account can run the Qt 6 fixtures. */
export async function startBoard() {
  const board = await startTarget({ sftp: false });
  for (const name of ["widgets", "quick"]) cpSync(fixturePath(6, name), board.at(name));
  cpSync("test/apps/qt", board.at("qml"), { recursive: true });
  const program = (command: string, ...env: string[]) => ({ command, cwd: board.at(""), env: [OFFSCREEN, ...env] });
  return {
    ...board,
    program,
    /** The host's entry, where it is reached through another port. */
    through(port: number) {
      const known = readFileSync(join(board.client, "known_hosts"), "utf8");
      writeFileSync(join(board.client, `known_hosts_${port}`), known.replace(`:${board.profile.port} `, `:${port} `));
      return { port, known_hosts: `known_hosts_${port}` };
    },
  };
}
