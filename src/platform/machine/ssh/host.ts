import { PalpaError } from "../../../core/errors.ts";
import { Queue, TIMED_OUT, throwIfCancelled, within } from "../../../core/waiting.ts";
import type { HostProfile, Utility } from "../../../system/host-profile.ts";
import type { Environment } from "../../../system/programs.ts";
import { type CommandOutput, commandLine, failureOf, type Keep, outputOf } from "./commands.ts";
import { type Link, openLink } from "./link.ts";
import { connectionError } from "./options.ts";
import { ChannelClosed, Sftp } from "./sftp.ts";

/** The exit code of ssh itself, where it never got to the command. */
const SSH_FAILED = 255;
const IDLE_MS = 600_000;
/** A call is a few commands, or many reads. */
const TIMEOUTS_A_CALL = 4;

/** One configured host. Calls take turns, which keeps within the ten channels that sshd allows. */
export class Host {
  /** How far its log has been read, by filter. */
  readonly logMarks = new Map<string, { time: number; seen: number }>();
  private readonly queue = new Queue();
  private link: Link | undefined;
  private channel: Promise<Sftp | undefined> | undefined;
  private signal = new AbortController().signal;
  private idle: NodeJS.Timeout | undefined;
  /** Why the link is of no more use. */
  private broken: { stderr: string } | undefined;

  constructor(
    readonly name: string,
    readonly profile: HostProfile,
  ) {}

  /** Connects where needed. All work only reads, so it is done again where a kept connection turns out to have dropped. */
  async use<T>(env: Environment, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    const leave = await this.queue.enter(signal);
    clearTimeout(this.idle);
    this.signal = signal;
    try {
      for (let mayRetry = this.link?.alive === true; ; mayRetry = false) {
        try {
          if (!this.link?.alive || this.broken) await this.connect(env);
          const result = await within(TIMEOUTS_A_CALL * this.profile.timeout_ms, work(), signal);
          if (result !== TIMED_OUT) return result;
          throw new PalpaError("timeout", `${this.name} is too slow to be read in time. Narrow the call, or raise its timeout_ms.`);
        } catch (error) {
          const dropped = error instanceof ChannelClosed;
          const stderr = this.broken?.stderr ?? "";
          if (dropped || (error instanceof PalpaError && error.code === "timeout")) await this.close();
          if (!dropped) throw error;
          if (!mayRetry) throw connectionError(this.name, this.profile, stderr);
        }
      }
    } finally {
      this.idle = setTimeout(() => void this.close(), IDLE_MS).unref();
      leave();
    }
  }

  /** A checked connection that is the caller's own to close, so that no other call's trouble ends it. */
  ownLink(env: Environment, signal: AbortSignal): Promise<Link> {
    const apart = new Host(this.name, this.profile);
    return apart.use(env, signal, async () => {
      const { link } = apart;
      if (!link) throw new ChannelClosed();
      apart.link = undefined;
      return link;
    });
  }

  async run(utility: Utility, args: string[], keep: Keep = "start"): Promise<CommandOutput> {
    const { link, profile, signal } = this;
    if (!link) throw new ChannelClosed();
    const output = await outputOf(link.command(commandLine(profile, utility, args)), utility, keep, profile.timeout_ms, signal);
    throwIfCancelled(signal);
    // A command that was cut off may still hold its channel.
    if (link === this.link && (output.code === SSH_FAILED || output.cut)) this.broken = { stderr: output.stderr };
    if (output.code === SSH_FAILED) throw new ChannelClosed();
    return output;
  }

  async hasSftp(): Promise<boolean> {
    return (await this.openSftp().catch(() => undefined)) !== undefined;
  }

  async sftp(): Promise<Sftp> {
    const sftp = await this.openSftp();
    if (sftp) return sftp;
    // A link that has just dropped looks the same, and a command tells the two apart.
    await this.run("id", ["-u"]);
    throw new PalpaError("missing_dependency", `${this.name} has no SFTP. Add a Subsystem sftp line to its sshd_config.`);
  }

  async close(): Promise<void> {
    const { link, channel } = this;
    [this.link, this.channel, this.broken] = [undefined, undefined, undefined];
    clearTimeout(this.idle);
    void channel?.then((sftp) => sftp?.close()).catch(() => {});
    await link?.close();
  }

  private async openSftp(): Promise<Sftp | undefined> {
    const { link, profile } = this;
    if (!link || (await this.channel?.catch(() => undefined))?.closed) this.channel = undefined;
    if (!link) throw new ChannelClosed();
    this.channel ??= Sftp.over(link.sftp(), profile.timeout_ms).catch((error: unknown) =>
      error instanceof ChannelClosed ? undefined : Promise.reject(error),
    );
    return this.channel;
  }

  private async connect(env: Environment): Promise<void> {
    const { name, profile } = this;
    await this.close();
    const asRoot = new PalpaError(
      "denied",
      `The account on ${name} is root. Use another, or ask the user to set allow_root for this host.`,
    );
    if (profile.user === "root" && !profile.allow_root) throw asRoot;
    this.link = await openLink(name, profile, env, this.signal);
    if (profile.allow_root) return;
    try {
      const output = await this.run("id", ["-u"]);
      const uid = /(\d+)\s*$/.exec(output.stdout)?.[1];
      if (output.code !== 0 || uid === undefined) throw failureOf(output);
      if (Number(uid) === 0) throw asRoot;
    } catch (error) {
      // No later call may find a link whose account is unchecked.
      await this.link?.close();
      this.link = undefined;
      throw error;
    }
  }
}
