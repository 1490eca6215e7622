import { homedir } from "node:os";
import { resolve } from "node:path";
import { PalpaError } from "../../../core/errors.ts";
import { clip, quoteLines } from "../../../core/text/quoting.ts";
import type { HostProfile } from "../../../system/host-profile.ts";

/** These come first on the command line, so no SSH config overrules them. */
const FIXED = [
  "BatchMode=yes",
  "StrictHostKeyChecking=yes",
  "NoHostAuthenticationForLocalhost=no",
  "UpdateHostKeys=no",
  "ClearAllForwardings=yes",
  "ForwardAgent=no",
  "ForwardX11=no",
  "PermitLocalCommand=no",
  "RemoteCommand=none",
  "RequestTTY=no",
  "ControlPersist=no",
  "ServerAliveInterval=5",
  "ServerAliveCountMax=3",
  "LogLevel=ERROR",
];

/** A profile with its files as full paths. Relative ones start at the config's folder. */
export function withFullPaths(profile: HostProfile, folder: string): HostProfile {
  const full = (path: string | undefined): string | undefined => path && resolve(folder, path.replace(/^~(?=[\\/])/, homedir()));
  return {
    ...profile,
    key: full(profile.key),
    known_hosts: full(profile.known_hosts),
    ssh_config: full(profile.ssh_config),
    probe: full(profile.probe),
  };
}

/** ssh splits an option's value at spaces, and expands `%`. */
export const optionPath = (path: string): string =>
  `"${path.replaceAll("%", "%%").replaceAll("\\", process.platform === "win32" ? "/" : "\\\\")}"`;

export function sshOptions({ ssh, ssh_config, port, user, key, known_hosts, timeout_ms }: HostProfile): string[] {
  const options = [
    ...FIXED,
    `ConnectTimeout=${Math.ceil(timeout_ms / 1000)}`,
    ...(port ? [`Port=${port}`] : []),
    ...(key ? [`IdentityFile=${optionPath(key)}`, "IdentitiesOnly=yes"] : []),
    ...(known_hosts ? [`UserKnownHostsFile=${optionPath(known_hosts)}`, "GlobalKnownHostsFile=none"] : []),
  ];
  const config = ssh_config ?? (ssh ? undefined : "none");
  return [...(config ? ["-F", config] : []), ...(user ? ["-l", user] : []), ...options.flatMap((option) => ["-o", option])];
}

export const destinationOf = ({ ssh, address }: HostProfile): string => ssh ?? address ?? "";

/** Why ssh did not get in, from what it printed, with the cure. */
export function connectionError(name: string, profile: HostProfile, stderr: string): PalpaError {
  const { ssh, address, port = 22, known_hosts = "~/.ssh/known_hosts" } = profile;
  const trust = ssh
    ? `run ssh ${ssh} once, and compare the fingerprint with the host's own`
    : `run ssh-keyscan -p ${port} ${address} >> '${known_hosts}', and compare ssh-keygen -lf '${known_hosts}' with the host's own fingerprint`;
  if (/HOST IDENTIFICATION HAS CHANGED|has changed and you have requested strict/.test(stderr)) {
    const entry = /Host key for (\S+) has changed/.exec(stderr)?.[1] ?? address ?? ssh;
    return new PalpaError(
      "denied",
      `The host key of ${name} has changed, so palpa did not log in. Only if the user knows why: run ssh-keygen -R '${entry}' -f '${known_hosts}', then ${trust}.`,
    );
  }
  if (/Host key verification failed/.test(stderr))
    return new PalpaError("denied", `The host key of ${name} is unknown, so palpa did not log in. Ask the user to ${trust}.`);
  const said = stderr.trim() ? ` ssh said:\n${quoteLines(clip(stderr.trim(), 600))}` : "";
  if (/Permission denied|Too many authentication/.test(stderr))
    return new PalpaError(
      "denied",
      `${name} refused the login. Check user and key in the config; a key with a passphrase must be in ssh-agent.${said}`,
    );
  return new PalpaError("timeout", `${name} cannot be reached. Check that it is up, and its address and port in the config.${said}`);
}
