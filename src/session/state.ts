import type { App } from "../core/call/app.ts";
import { Frames } from "../core/call/frames.ts";
import { Tasks } from "../core/call/tasks.ts";
import { Refs } from "../core/refs/refs.ts";
import type { Secrets } from "../core/text/secrets.ts";
import { Hosts } from "../platform/machine/hosts.ts";
import { PrivateDisplay } from "../system/display.ts";
import { newRunId } from "../system/variables.ts";
import { Apps } from "./apps.ts";

/** What lasts from one call to the next. */
export class SessionState {
  readonly refs = new Refs<App>();
  readonly frames = new Frames();
  readonly apps = new Apps(this.refs, this.frames);
  readonly tasks = new Tasks<{ result: object; text: string; failed: boolean }>();
  readonly hosts = new Hosts();
  readonly credentialOrigins = new Map<string, string>();
  /** What `into` has kept. */
  readonly kept = new Map<string, string>();
  readonly runId = newRunId();
  readonly startedAt = Date.now();
  private display: PrivateDisplay | undefined;

  constructor(readonly secrets: Secrets) {}

  privateDisplay(size: string): PrivateDisplay {
    this.display ??= new PrivateDisplay(size);
    return this.display;
  }
}
