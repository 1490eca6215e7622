import type { z } from "zod";
import type { AppLink, Driver, ExitStatus } from "../core/model/driver.ts";
import type { Reader } from "../system/file-roots.ts";
import type { HostProgram } from "../system/host-profile.ts";
import type { Environment } from "../system/programs.ts";
import type { Settings } from "../system/settings.ts";
import type { Host } from "./machine/ssh/host.ts";

/** What any call knows of its caller. */
export interface CallerContext extends Reader {
  cwd: string;
  env: Environment;
  signal: AbortSignal;
  /** Tells the caller of slow work, such as a build or a download. */
  progress(message: string): void;
}

/** One of the programs that the config lists for a host. */
export interface RemoteProgram {
  host: Host;
  program: HostProgram;
}

/** What a program on a host left of its crash. */
export interface RemoteCrash {
  status: ExitStatus;
  /** As `probes/crash/catcher.c` writes them. */
  records: string;
  /** Fetches one of the host's files. False if it did not arrive whole in time. */
  copy(from: string, to: string, timeoutMs: number): Promise<boolean>;
}

/** Each driver's manifest adds its own options of `open` to this interface. */
export interface OpenRequest extends CallerContext {
  /** The app's name in the session. */
  name: string;
  /** The program's full path, then its arguments. */
  command?: [string, ...string[]];
  /** In place of `command`. The driver awaits `crashed` before it tells of the app's end. */
  remote?: RemoteProgram & { crashed(crash: RemoteCrash): Promise<void> };
  pid?: number;
  /** The title of the window that the caller asked for, beside its `pid`. */
  window?: string;

  /** A language tag like `de-DE`, and an IANA time zone. For a command, `env` has them already. */
  locale?: string;
  timezone?: string;
  /** The fresh home folder that `env` points at, if one was asked for. */
  homeFolder?: string;
  /** Whether `env` points at a private display. The caller has started it, and ends it after `close`. */
  privateDisplay: boolean;

  /** The session is read-only: attach only where that changes nothing in the target, or throw `denied`. */
  readOnly: boolean;
  /** For each set of credentials, the origin that this session first opened with it. */
  credentialOrigins?: Map<string, string>;
  /** Of a page in pixels, or of a terminal in columns and rows. */
  viewport?: { width: number; height: number };
}

/** Something that runs already, and the arguments of `open` that attach to it. */
export interface Attachable {
  open: { pid: number } | { pane: string } | { window: string };
  title: string;
  detail?: string;
}

/** One line of `doctor`. */
export interface Check {
  name: string;
  ok: boolean;
  detail: string;
  /** The exact command or step that mends it. */
  cure?: string;
}

export interface DriverModule {
  /** Releases whatever it acquired where it fails or `signal` aborts. The signal means nothing once it has resolved. */
  open(request: OpenRequest, link: AppLink): Promise<Driver>;
  /** Whether a program or a process is of this driver's kind, judged without running or touching it. */
  recognises?(subject: { command?: string[]; pid?: number }, caller: CallerContext): Promise<boolean>;
  /** What could be attached to, found without touching it. */
  discover?(caller: CallerContext): Promise<Attachable[]>;
  /** With a `pid`: only the checks of that process, and none where it is not of this driver's kind. */
  doctor(caller: CallerContext, pid?: number): Promise<Check[]>;
  /** Does all that comes before a launch on a host, and says what it found. It throws as the launch would. */
  checkRemote?(remote: RemoteProgram, caller: CallerContext): Promise<string>;
}

/** All that palpa knows of a driver before it loads it. A manifest imports nothing heavy, which keeps the start quick. */
export interface DriverManifest {
  name: string;
  /** Its own arguments of `open`. Another driver refuses them, unless they are marked `anyDriver`. */
  options?: z.ZodRawShape;
  /** Its own settings. */
  settings?: z.ZodRawShape;
  /** The arguments of `open` that name something which it can open. */
  subjects: string[];
  /** It also opens with no subject at all. */
  opensEmpty?: boolean;
  /** With one of these options, no other driver is considered. */
  selectedBy?: string[];
  /** It gets this kind of subject when no driver `recognises` it. The driver for `window` also looks windows up for the others. */
  fallbackFor?: "command" | "window";
  /** What `open` adds to its reply when this driver was only the fallback, and the app shows nothing. */
  emptyHint?: string;
  /** Options with which it attaches to something that is already running. */
  attachesBy?: string[];
  /** Options with which it starts or changes something, and which `--read-only` refuses. */
  changesBy?: string[];
  /** Whether its apps need a display: always, or only if these settings ask for a window. */
  display?: "always" | ((settings: Settings) => boolean);
  /** Its toolkit brings its own locale data, so the system need not have the `locale` that is asked for. */
  hasOwnLocales?: boolean;
  /** Variables that a launched program needs beyond the usual ones, to heed a fresh home or a locale. */
  environmentFor?(request: OpenRequest): Environment;
  /** Commands that are of no use without it. */
  commands?: string[];
  /** Checks and completes its options, before any app is replaced. */
  prepare?(request: OpenRequest, caller: CallerContext): OpenRequest;
  load(): Promise<{ driver: DriverModule }>;
}
