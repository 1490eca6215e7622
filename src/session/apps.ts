import type { App } from "../core/call/app.ts";
import type { Frames } from "../core/call/frames.ts";
import { PalpaError } from "../core/errors.ts";
import type { Refs } from "../core/refs/refs.ts";
import { didYouMean } from "../core/text/names.ts";

/** The open apps of a session, by name. */
export class Apps {
  /** The one used last comes last. */
  private readonly open = new Map<string, { app: App; release(): Promise<void> }>();
  private readonly opening = new Set<string>();
  private readonly closing = new Set<Promise<void>>();

  constructor(
    private readonly refs: Refs<App>,
    private readonly frames: Frames,
  ) {}

  all(): App[] {
    return [...this.open.values()].map(({ app }) => app);
  }

  named(name: string): App | undefined {
    return this.open.get(name)?.app;
  }

  /** Holds a name while its app starts. One that the caller did not choose gets a number where it is taken. */
  reserve(wanted: string, chosen: boolean): { name: string; free(): void } {
    const taken = (name: string): boolean => this.opening.has(name) || (this.open.has(name) && !this.named(name)?.record.exitStatus);
    if (chosen && this.opening.has(wanted))
      throw new PalpaError("bad_input", `${wanted} is being opened already. Wait for that, or choose another name.`);
    let name = wanted;
    for (let number = 2; !chosen && taken(name); number++) name = `${wanted}${number}`;
    this.opening.add(name);
    return { name, free: () => void this.opening.delete(name) };
  }

  add(app: App, release: () => Promise<void>): void {
    this.open.set(app.name, { app, release });
  }

  /** The app that a call names, or that its ref or frame belongs to, or the one used last. */
  choose({ app: name, target, window, frame }: { app?: string; target?: string; window?: string; frame?: string }): App {
    const ref = /^\s*(@e\d+)/.exec(target ?? window ?? "")?.[1];
    const implied = ref ? this.refs.get(ref)?.owner : frame ? this.frames.get(frame).app : undefined;
    const entry = this.open.get(name ?? implied?.name ?? [...this.open.keys()].at(-1) ?? "");
    if (!entry) throw this.missing(name, ref ?? frame);
    this.open.delete(entry.app.name);
    this.open.set(entry.app.name, entry);
    return entry.app;
  }

  async close(app: App): Promise<void> {
    const entry = this.open.get(app.name);
    if (entry?.app !== app) return;
    this.open.delete(app.name);
    this.refs.forgetAllOf(app);
    app.record.exitAccepted ||= !app.record.exitStatus;
    const closed = app.driver.close().finally(() => {
      app.record.ended({});
      return entry.release();
    });
    this.closing.add(closed);
    await closed.finally(() => this.closing.delete(closed));
  }

  async closeAll(): Promise<void> {
    await Promise.allSettled([...this.closing, ...this.all().map((app) => this.close(app))]);
  }

  private missing(name: string | undefined, handle: string | undefined): PalpaError {
    const names = [...this.open.keys()];
    if (name === undefined && handle && (handle[0] !== "@" || this.refs.wasGivenOut(handle)))
      return new PalpaError("stale", `${handle} is from an app that was closed. Open it again.`);
    if (name === undefined || names.length === 0)
      return new PalpaError("bad_input", "No app is open. Start with open, giving a url, a command or a pid.");
    return new PalpaError("bad_input", `No app is named ${JSON.stringify(name)}.${didYouMean(name, names)} Open now: ${names.join(", ")}.`);
  }
}
