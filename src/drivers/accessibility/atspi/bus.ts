import { existsSync } from "node:fs";
import { join } from "node:path";
import { PalpaError } from "../../../core/errors.ts";
import { TIMED_OUT, within } from "../../../core/waiting.ts";
import type { Check } from "../../../platform/driver-module.ts";
import type { Environment } from "../../../system/programs.ts";
import { DAEMON, DbusConnection, NO_AUTO_START } from "./dbus.ts";
import { listIn, Remote, ROOT } from "./remote.ts";

const START_MS = 20_000;
const BUS_CURE = "sudo apt-get install at-spi2-core dbus";

export interface Application {
  pid: number;
  root: Remote;
}

async function addressOf(env: Environment, start: boolean): Promise<string | undefined> {
  if (env.AT_SPI_BUS_ADDRESS) return env.AT_SPI_BUS_ADDRESS;
  const usual = env.XDG_RUNTIME_DIR ? `unix:path=${join(env.XDG_RUNTIME_DIR, "bus")}` : "";
  const session = await DbusConnection.toBus(env.DBUS_SESSION_BUS_ADDRESS ?? usual);
  try {
    const launcher = { destination: "org.a11y.Bus", path: "/org/a11y/bus", interface: "org.a11y.Bus" };
    const reply =
      session && (await within(START_MS, session.call({ ...launcher, member: "GetAddress", flags: start ? 0 : NO_AUTO_START })));
    return reply && reply !== TIMED_OUT ? String(reply[0]) : undefined;
  } finally {
    session?.close();
  }
}

/** The bus on which programs show their accessibility trees. */
export class AccessibilityBus {
  private constructor(private readonly connection: DbusConnection) {}

  /** Nothing where it does not run. With `start`, the session bus is asked to start it. */
  static async find(env: Environment, start: boolean): Promise<AccessibilityBus | undefined> {
    const address = await addressOf(env, start);
    const connection = address ? await DbusConnection.toBus(address) : undefined;
    return connection && new AccessibilityBus(connection);
  }

  static async require(env: Environment): Promise<AccessibilityBus> {
    const bus = await AccessibilityBus.find(env, true);
    if (bus) return bus;
    throw new PalpaError(
      "missing_dependency",
      `There is no accessibility bus. Install it (${BUS_CURE}), and run palpa in a desktop session or use display: private.`,
    );
  }

  /** Asks only the bus itself, so a frozen program holds nothing up. */
  async applications(): Promise<Application[]> {
    const references = listIn(await new Remote(this.connection, "org.a11y.atspi.Registry", ROOT).call("Accessible.GetChildren"));
    const found = references.map(async (reference) => {
      const [owner = "", path = ROOT] = listIn(reference).map(String);
      const reply = await this.connection.call({ ...DAEMON, member: "GetConnectionUnixProcessID", signature: "s", body: [owner] });
      return reply ? [{ pid: Number(reply[0]), root: new Remote(this.connection, owner, path) }] : [];
    });
    return (await Promise.all(found)).flat();
  }

  close(): void {
    this.connection.close();
  }
}

function isLauncherInstalled(env: Environment): boolean {
  const folders = (env.XDG_DATA_DIRS ?? "/usr/local/share:/usr/share").split(":");
  return folders.some((folder) => existsSync(join(folder, "dbus-1/services/org.a11y.Bus.service")));
}

export async function checkBus(env: Environment): Promise<Check> {
  const bus = await AccessibilityBus.find(env, false);
  bus?.close();
  const name = "accessibility bus";
  if (bus) return { name, ok: true, detail: "running" };
  if (isLauncherInstalled(env)) return { name, ok: true, detail: "installed, and started when a program is opened" };
  return { name, ok: false, detail: "not running, and not installed", cure: BUS_CURE };
}
