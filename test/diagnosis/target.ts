import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { stringify } from "yaml";
import { poll } from "../../src/core/waiting.ts";
import { Palpa, type PalpaOptions } from "../../src/frontends/library/palpa.ts";
import { launch } from "../../src/system/processes.ts";
import { freePort } from "../support/free-port.ts";

const IS_ROOT = process.getuid?.() === 0;
const ACCOUNT = IS_ROOT ? { name: "tester", id: 4242 } : { name: userInfo().username, id: userInfo().uid };
const AS_ACCOUNT = IS_ROOT ? `setpriv --reuid=${ACCOUNT.id} --regid=${ACCOUNT.id} --clear-groups ` : "";

export type Target = Awaited<ReturnType<typeof startTarget>>;

/**
 * A real sshd on loopback with an ordinary account. It has a pid namespace of its own,
 * so a diagnosis of the whole host sees the test's processes and no others, and all of them end with it.
 */
export async function startTarget({ sftp = true } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "palpa-host-"));
  // The space and the percent sign are for ssh, which would split and expand a path.
  const client = join(folder, "my 100% config");
  const at = (name: string) => join(folder, name);
  const port = await freePort();
  mkdirSync(client);
  cpSync(join(process.env.PALPA_TEST_CACHE ?? "", "host"), at("bin"), { recursive: true });
  for (const key of [at("host_key"), join(client, "key")]) execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", key]);
  cpSync(join(client, "key.pub"), at("authorized_keys"));
  writeFileSync(join(client, "known_hosts"), `[127.0.0.1]:${port} ${readFileSync(at("host_key.pub"))}`);
  writeFileSync(at("passwd"), `root:x:0:0::/:/bin/sh\n${ACCOUNT.name}:*:${ACCOUNT.id}:${ACCOUNT.id}::${folder}:/bin/sh\n`);
  const settings = [
    `ListenAddress 127.0.0.1:${port}`,
    `HostKey ${at("host_key")}`,
    `AuthorizedKeysFile ${at("authorized_keys")}`,
    `SetEnv PATH=${at("bin")}:/usr/bin:/bin`,
    ...["StrictModes no", "UsePAM no", "PidFile none", "LogLevel VERBOSE"],
    ...(sftp ? ["Subsystem sftp internal-sftp"] : []),
  ];
  writeFileSync(at("sshd_config"), settings.join("\n"));
  writeFileSync(at("sshd.log"), "");
  if (IS_ROOT) execFileSync("chown", ["-R", String(ACCOUNT.id), folder]);
  chmodSync(folder, 0o755);

  const isolation = ["--pid", "--fork", "--mount-proc", "--kill-child", ...(IS_ROOT ? [] : ["--map-current-user"])];
  const shell = await launch(["unshare", ...isolation, "sh"], { stdio: ["pipe", "pipe", "inherit"], cwd: folder });
  const lines = createInterface(shell.child.stdout as Readable)[Symbol.asyncIterator]();
  /** Runs a line of shell on the target. */
  async function run(command: string) {
    shell.child.stdin?.write(`${command}\necho; echo DONE\n`);
    const said: string[] = [];
    for (let line = await lines.next(); !line.done && line.value !== "DONE"; line = await lines.next()) said.push(line.value);
    return said.join("\n").trim();
  }
  const start = async (command: string) => Number(await run(`${AS_ACCOUNT}${command} >/dev/null 2>&1 </dev/null & echo $!`));
  const log = () => readFileSync(at("sshd.log"), "utf8");
  if (IS_ROOT) await run(`mount --bind ${at("passwd")} /etc/passwd`);
  const sshd = await start(`/usr/sbin/sshd -D -f ${at("sshd_config")} -E ${at("sshd.log")}`);
  if (!(await poll(30_000, () => log().includes("listening") || undefined))) throw new Error(`sshd did not start: ${log()}`);

  const profile = { address: "127.0.0.1", port, user: ACCOUNT.name, key: "key", known_hosts: "known_hosts" };
  let configs = 0;
  /** A config whose host `board` is this target. */
  function config(changes: object) {
    const path = join(client, `config-${++configs}.yaml`);
    writeFileSync(path, stringify({ hosts: { board: { ...profile, ...changes } } }));
    return path;
  }
  return {
    at,
    client,
    profile,
    sshd,
    run,
    start,
    config,
    logins: () => log().match(/Accepted publickey/g)?.length ?? 0,
    /** Sends a signal to the processes that serve the open connections. */
    signalConnections: (signal: string) =>
      run(`for p in $(cat /proc/${sshd}/task/*/children); do kill -${signal} $p $(cat /proc/$p/task/*/children); done 2>/dev/null`),
    standIn: (name: string, script: string) => writeFileSync(at(`bin/${name}`), `#!/bin/sh\n${script}\n`, { mode: 0o755 }),
    palpa: (changes: object, options: PalpaOptions = {}) =>
      new Palpa({ ...options, env: { PALPA_CONFIG: config(changes), ...options.env } }),
    async stop() {
      shell.child.stdin?.end();
      await shell.exited;
      await shell.stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
