import { mkdirSync, mkdtempSync, readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { HEALTHY, INFO } from "./qnx-output.ts";
import { startTarget, type Target } from "./target.ts";

let target: Target;
const [host, os] = ["board", "qnx"];
const pidin = `[ "$1" = info ] && echo '${INFO}' || echo '${HEALTHY.join("\n")}'`;
beforeAll(async () => {
  target = await startTarget();
  target.standIn("pidin", pidin);
});
afterAll(() => target.stop());

async function diagnoseWith(changes: object, options = {}) {
  await using palpa = target.palpa({ os, ...changes }, options);
  return await palpa.call("diagnose", { host });
}

test("calls share one connection, also many at once, and a dropped one is made anew", async () => {
  await using palpa = target.palpa({ os, read_roots: [target.at("bin")] });
  const before = target.logins();
  const all = () => Promise.all([palpa.call("readFile", { host, path: target.at("bin/pidin") }), palpa.call("diagnose", { host })]);
  const warnings: Error[] = [];
  process.on("warning", (warning) => warnings.push(warning));
  await Promise.all(Array.from({ length: 12 }, all));
  expect(warnings).toEqual([]);
  expect(target.logins() - before).toBe(1);
  await target.signalConnections("KILL");
  expect(await all()).toMatchObject([{ status: "ok" }, { status: "ok", system: { sftp: true } }]);
  expect(target.logins() - before).toBe(2);
});

test("a host that freezes gives a timeout, and the next call connects again", async () => {
  await using palpa = target.palpa({ os, timeout_ms: 2500 });
  await palpa.call("diagnose", { host });
  await target.signalConnections("STOP");
  await expect(palpa.call("diagnose", { host })).rejects.toMatchObject({ code: "timeout" });
  expect((await palpa.call("diagnose", { host })).status).toBe("ok");
});

test("all works without a shared connection, as on Windows", async () => {
  expect(await diagnoseWith({ multiplex: false })).toMatchObject({ status: "ok", system: { sftp: true } });
});

test("an unknown or a changed host key is refused, with the cure, whatever the SSH config says", async () => {
  const { port, user } = target.profile;
  writeFileSync(join(target.client, "other"), `[127.0.0.1]:${port} ${readFileSync(join(target.client, "key.pub"))}`);
  writeFileSync(join(target.client, "lax"), `Host lax\nHostName 127.0.0.1\nStrictHostKeyChecking no\nUser ${user}\n`);
  const before = target.logins();
  for (const multiplex of [true, false]) {
    await expect(diagnoseWith({ known_hosts: "none-yet", multiplex })).rejects.toThrow(/is unknown.*ssh-keyscan -p \d+ 127.0.0.1/);
    await expect(diagnoseWith({ known_hosts: "other", multiplex })).rejects.toThrow(/has changed.*ssh-keygen -R '\[127.0.0.1\]:\d+'/);
  }
  await expect(diagnoseWith({ address: undefined, ssh: "lax", ssh_config: "lax", known_hosts: "none-yet" })).rejects.toMatchObject({
    code: "denied",
  });
  expect(target.logins()).toBe(before);
});

test("an alias of the SSH config works, through a jump host", async () => {
  const { port, user } = target.profile;
  const inClient = (name: string) => `"${join(target.client, name).replace("%", "%%")}"`;
  const ssh_config = target.at("ssh_config");
  const common = `HostName 127.0.0.1\nPort ${port}\nUser ${user}\nIdentityFile ${inClient("key")}\nUserKnownHostsFile ${inClient("known_hosts")}`;
  writeFileSync(ssh_config, `Host inner\nProxyJump gate\nHost inner gate\n${common}\n`);
  const before = target.logins();
  const onlyAlias = { address: undefined, port: undefined, user: undefined, key: undefined, known_hosts: undefined };
  expect((await diagnoseWith({ ...onlyAlias, ssh: "inner", ssh_config })).status).toBe("ok");
  expect(target.logins() - before).toBe(2);
});

test("root is refused unless the profile allows it, by name and by uid", async () => {
  target.standIn("root-id", "echo 0");
  const utilities = { id: target.at("bin/root-id") };
  await expect(diagnoseWith({ user: "root" })).rejects.toThrow(/is root/);
  await using palpa = target.palpa({ os, utilities });
  for (const _ of [1, 2]) await expect(palpa.call("diagnose", { host })).rejects.toThrow(/is root/);
  expect((await diagnoseWith({ utilities, allow_root: true })).status).toBe("ok");
});

test("a refused login, a host without SFTP and one that is down each say so", async () => {
  await expect(diagnoseWith({ key: "missing" })).rejects.toThrow(/refused the login/);
  const bare = await startTarget({ sftp: false });
  await using palpa = bare.palpa({ os, read_roots: ["/"] });
  try {
    bare.standIn("pidin", pidin);
    expect((await palpa.call("diagnose", { host })).system.sftp).toBe(false);
    await expect(palpa.call("readFile", { host, path: "/" })).rejects.toThrow(/has no SFTP/);
    await bare.signalConnections("KILL");
    await bare.run(`kill ${bare.sshd}; wait ${bare.sshd}`);
    await expect(palpa.call("diagnose", { host })).rejects.toThrow(/cannot be reached/);
  } finally {
    await bare.stop();
  }
});

test("a call names only a configured host, and the config has only known keys", async () => {
  await using palpa = target.palpa({ os });
  for (const name of ["127.0.0.1", "tester@board", "-V", "constructor"])
    await expect(palpa.call("diagnose", { host: name })).rejects.toThrow(/There is no host.*The hosts are: board/);
  expect(() => target.palpa({ os, pasword: "x" })).toThrow(/"pasword" is unknown/);
  expect(() => target.palpa({ os, utilities: { rm: "/bin/rm" } })).toThrow(/"rm" is unknown/);
  expect(() => target.palpa({ os, address: "-V" })).toThrow(/does not start with -/);
  expect(() => target.palpa({ os, ssh: "both" })).toThrow(/either ssh or address/);
  await expect(diagnoseWith({}, { only: ["web"] })).rejects.toMatchObject({ code: "denied" });
});

test("each call is audited for the owner alone, the log rotates, and without it no call is made", async () => {
  const home = () => mkdtempSync(join(process.env.PALPA_HOME ?? "", "home-"));
  const env = { PALPA_HOME: home() };
  const log = join(env.PALPA_HOME, "state/audit.log");
  await diagnoseWith({}, { env });
  const entries = readFileSync(log, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(entries).toMatchObject(["asked", "ok"].map((outcome) => ({ version: 1, command: "diagnose", input: { host }, outcome })));
  expect(statSync(log).mode & 0o777).toBe(0o600);
  truncateSync(log, 6_000_000);
  await diagnoseWith({}, { env });
  expect(readdirSync(join(log, "..")).sort()).toEqual(["audit.log", "audit.log.1"]);

  const [blocked, before] = [home(), target.logins()];
  mkdirSync(join(blocked, "state/audit.log"), { recursive: true });
  await expect(diagnoseWith({}, { env: { PALPA_HOME: blocked } })).rejects.toThrow(/audit log .* cannot be written/);
  expect(target.logins()).toBe(before);
});
