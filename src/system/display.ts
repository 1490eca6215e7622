import { randomBytes, randomInt } from "node:crypto";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PalpaError } from "../core/errors.ts";
import { poll, TIMED_OUT, within } from "../core/waiting.ts";
import { type Launched, launch, temporaryFolder } from "./processes.ts";
import { type Environment, requireProgram } from "./programs.ts";

export interface Display {
  /** To lay over a program's environment. An undefined value removes the variable. */
  env: Environment;
  release(): Promise<void>;
}

const START_MS = 20_000;

export function hasDisplay(env: Environment): boolean {
  return process.platform !== "linux" || Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
}

async function firstLine(name: string, { child, exited }: Launched): Promise<string> {
  const said = child.stdout ? once(child.stdout, "data").then(([chunk]) => String(chunk).trim()) : exited;
  const line = await within(START_MS, Promise.race([said, exited]));
  if (line === TIMED_OUT || typeof line !== "string")
    throw new PalpaError("missing_dependency", `${name} did not start, so there is no private display. Run doctor.`);
  return line;
}

/** An Xauthority file with one cookie for any address and display. */
function authority(): Buffer {
  const field = (bytes: Buffer): Buffer => Buffer.concat([Buffer.from([0, bytes.length]), bytes]);
  return Buffer.concat([
    Buffer.from([0xff, 0xff]),
    ...[Buffer.alloc(0), Buffer.alloc(0), Buffer.from("MIT-MAGIC-COOKIE-1"), randomBytes(16)].map(field),
  ]);
}

/** Xvfb's own search sees only the servers of its network namespace, and would take over the socket of any other, such as a container's host. */
export function freeDisplay(): string {
  const number = randomInt(100, 50_000);
  return existsSync(`/tmp/.X11-unix/X${number}`) ? freeDisplay() : `:${number}`;
}

/** A virtual screen with a window manager and a session bus, which only its owner can reach. */
async function startPrivateDisplay(size: string, died: () => void): Promise<Display> {
  if (process.platform !== "linux") throw new PalpaError("unsupported", "A private display exists only on Linux. Use display: current.");
  const [xvfb, openbox, dbus] = [
    requireProgram("Xvfb", "xvfb"),
    requireProgram("openbox", "openbox"),
    requireProgram("dbus-daemon", "dbus"),
  ];
  const { path: folder, remove } = temporaryFolder("display");
  const started: Launched[] = [];
  const env: Environment = {
    XAUTHORITY: join(folder, "Xauthority"),
    XDG_RUNTIME_DIR: folder,
    XDG_SESSION_TYPE: "x11",
    GDK_BACKEND: "x11",
    // With OpenGL in software, a GTK 4 program that animates is never idle, and so never joins the accessibility bus.
    GSK_RENDERER: "cairo",
    WAYLAND_DISPLAY: undefined,
    SWAYSOCK: undefined,
    HYPRLAND_INSTANCE_SIGNATURE: undefined,
    AT_SPI_BUS_ADDRESS: undefined,
    QT_QPA_PLATFORM: undefined,
    XDG_CURRENT_DESKTOP: undefined,
    SESSION_MANAGER: undefined,
  };
  const start = async (command: string[]): Promise<Launched> => {
    const launched = await launch(command, { env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "ignore"] });
    started.unshift(launched);
    void launched.exited.then(died);
    return launched;
  };
  const release = async (): Promise<void> => {
    await Promise.all(started.map((launched) => launched.stop()));
    remove();
  };
  try {
    writeFileSync(join(folder, "Xauthority"), authority(), { mode: 0o600 });
    const options = ["-displayfd", "1", "-screen", "0", `${size}x24`, "-nolisten", "tcp", "-noreset", "-auth", join(folder, "Xauthority")];
    env.DISPLAY = `:${await firstLine("Xvfb", await start([xvfb, freeDisplay(), ...options]))}`;
    const ready = join(folder, "managed");
    await start([openbox, "--sm-disable", "--startup", `touch '${ready}'`]);
    env.DBUS_SESSION_BUS_ADDRESS = await firstLine(
      "dbus-daemon",
      await start([dbus, "--session", "--nofork", "--print-address", `--address=unix:path=${join(folder, "bus")}`]),
    );
    if (!(await poll(START_MS, () => existsSync(ready) || undefined)))
      throw new PalpaError("missing_dependency", "openbox did not start, so there is no private display. Run doctor.");
    return { env, release };
  } catch (error) {
    await release();
    throw error;
  }
}

/** The one private display of a session, so that its programs see each other. It ends with its last user, and is replaced if it dies. */
export class PrivateDisplay {
  private current: { display: Promise<Display>; users: number } | undefined;

  constructor(private readonly size: string) {}

  async acquire(): Promise<Display> {
    const forget = (): void => {
      if (this.current === shared) this.current = undefined;
    };
    const shared: NonNullable<typeof this.current> = this.current ?? { display: startPrivateDisplay(this.size, forget), users: 0 };
    this.current = shared;
    shared.users++;
    const leave = (): boolean => {
      if (--shared.users === 0) forget();
      return shared.users === 0;
    };
    try {
      const display = await shared.display;
      return { env: display.env, release: async () => (leave() ? display.release() : undefined) };
    } catch (error) {
      leave();
      throw error;
    }
  }
}
