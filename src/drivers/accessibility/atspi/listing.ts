import { TIMED_OUT, within } from "../../../core/waiting.ts";
import type { Environment } from "../../../system/programs.ts";
import { AccessibilityBus } from "./bus.ts";

const ANSWER_MS = 1000;

/** Asks a bus that runs already, and starts none. */
async function onBus<T>(env: Environment, ask: (bus: AccessibilityBus) => Promise<T[]>): Promise<T[]> {
  const bus = process.platform === "linux" ? await AccessibilityBus.find(env, false) : undefined;
  try {
    return bus ? await ask(bus) : [];
  } finally {
    bus?.close();
  }
}

export async function isOnBus(pid: number, env: Environment): Promise<boolean> {
  return (await onBus(env, (bus) => bus.applications())).some((each) => each.pid === pid);
}

/** The titles of each program's windows. One that does not answer has none. */
export function windowsOnBus(env: Environment): Promise<{ pid: number; titles?: string[] }[]> {
  return onBus(env, async (bus) => {
    const listed = (await bus.applications()).map(async ({ pid, root }) => {
      const asked = root.children().then((windows) => Promise.all(windows.map((window) => window.text("Accessible.Name"))));
      const titles = await within(ANSWER_MS, asked);
      return { pid, titles: titles === TIMED_OUT ? undefined : titles.filter(Boolean) };
    });
    return Promise.all(listed);
  });
}
