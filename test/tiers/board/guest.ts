import { execFile, execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { stringify } from "yaml";
import { poll } from "../../../src/core/waiting.ts";
import { launch } from "../../../src/system/processes.ts";
import { freePort } from "../../support/free-port.ts";

export const WORK = join(process.env.PALPA_TEST_CACHE ?? "", "arm64");

/** Boots the arm64 guest. It reaches no network, and its Dropbear is on a port of this machine's loopback. */
export async function bootGuest() {
  const folder = mkdtempSync(join(tmpdir(), "palpa-guest-"));
  const at = (name: string) => join(folder, name);
  const port = await freePort();
  execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", at("key")]);
  const [, loginKey] = readFileSync(at("key.pub"), "utf8").split(" ");
  const qemu = await launch([
    "qemu-system-aarch64",
    ..."-machine virt -cpu cortex-a53 -accel tcg,tb-size=512 -smp 2 -m 1024 -nodefaults -display none -no-reboot -serial stdio".split(" "),
    ...["-kernel", join(WORK, "vm/vmlinuz"), "-initrd", join(WORK, "vm/initrd.gz")],
    ...["-append", `console=ttyAMA0 quiet mitigations=off panic=-1 vt.global_cursor_default=0 login_key=${loginKey}`],
    ...["-drive", `file=${join(WORK, "vm/root.img")},format=raw,if=virtio,snapshot=on`],
    ...["-device", "virtio-gpu-pci,xres=800,yres=720", "-device", "virtio-rng-pci", "-device", "virtio-net-pci,netdev=net,romfile="],
    ...["-netdev", `user,id=net,restrict=on,hostfwd=tcp:127.0.0.1:${port}-10.0.2.15:22`],
  ]);
  let said = "";
  for (const stream of [qemu.child.stdout, qemu.child.stderr]) stream?.on("data", (data) => (said += data));
  await poll(300_000, () => said.includes("Not backgrounding") || qemu.child.exitCode !== null || undefined);
  const [hostKey] = /ssh-ed25519 \S+/.exec(said) ?? [];
  if (!hostKey) throw new Error(`The guest did not boot:\n${said}`);
  writeFileSync(at("known_hosts"), `[127.0.0.1]:* ${hostKey}\n`);

  const ssh = ["-F", "none", "-p", String(port), "-i", at("key"), "-o", `UserKnownHostsFile=${at("known_hosts")}`, "app@127.0.0.1"];
  async function bytesOf(command: string, input?: Buffer) {
    const running = promisify(execFile)("ssh", [...ssh, command], { encoding: "buffer", maxBuffer: 1e8 });
    running.child.stdin?.end(input);
    return (await running).stdout;
  }
  let configs = 0;
  return {
    port,
    bytesOf,
    run: async (command: string) => (await bytesOf(command)).toString().trim(),
    /** Unpacks these files of a folder in the guest's /tmp/app. */
    copy: (from: string, ...names: string[]) =>
      bytesOf("mkdir -p /tmp/app && tar -x -C /tmp/app", execFileSync("tar", ["-c", "-C", from, ...names], { maxBuffer: 1e8 })),
    /** A config whose host `board` is the guest. */
    config(changes: object) {
      const board = { os: "linux", address: "127.0.0.1", port, user: "app", key: "key", known_hosts: "known_hosts", timeout_ms: 45_000 };
      writeFileSync(at(`config-${++configs}.yaml`), stringify({ hosts: { board: { ...board, ...changes } } }));
      return at(`config-${configs}.yaml`);
    },
    async stop() {
      await qemu.stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
