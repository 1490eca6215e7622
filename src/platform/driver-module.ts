import type { AppLink, Driver } from "../core/model/driver.ts";
import type { Environment } from "../system/programs.ts";
import type { Settings } from "../system/settings.ts";

/** What any call knows of its caller. */
export interface CallerContext {
  settings: Settings;
  cwd: string;
  env: Environment;
  signal: AbortSignal;
  /** Tells the caller of slow work, such as a build or a download. */
  progress(message: string): void;
}

export interface OpenRequest extends CallerContext {
  url?: string;
  /** The program's full path, then its arguments. */
  command?: [string, ...string[]];
  pid?: number;
  /** The title of the window that the caller asked for, beside its `pid`. */
  window?: string;
  pane?: string;
  /** Whether `env` points at a private display. The caller has started it, and ends it after `close`. */
  privateDisplay: boolean;
  /** The caller allows code to be put into a JVM. */
  inject: boolean;
  /** The session is read-only: attach only where that changes nothing in the target, or throw `denied`. */
  readOnly: boolean;
  /** Of a page in pixels, or of a terminal in columns and rows. */
  viewport?: { width: number; height: number };
  /** A terminal that lives in tmux and outlives palpa, under this name. */
  lasting?: string;
  web: WebOptions;
}

export interface WebOptions {
  connect?: string;
  profile?: string;
  login?: string;
  wait_until?: "commit" | "domcontentloaded" | "load" | "networkidle";
  expect_status?: number;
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
}
