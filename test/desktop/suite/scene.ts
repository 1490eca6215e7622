import { afterAll, afterEach, beforeAll, beforeEach } from "vitest";
import { Palpa } from "../../../src/frontends/library/palpa.ts";
import type { AppHandle } from "../../../src/frontends/library/types.ts";
import { PATIENCE_MS, type Rig, START_MS } from "../rigs/rig.ts";
import { until } from "./witnesses.ts";

export interface Stage {
  name: "X11" | "Sway" | "Hyprland";
  rig: Rig;
  palpa: Palpa;
  app: AppHandle;
}

export const PATIENT = { timeout_ms: PATIENCE_MS / 4, hang_ms: PATIENCE_MS, open_timeout_ms: START_MS };

/** Opens the desktop for each test of a group, or once for all, and leaves it empty and on workspace 1. */
export function openDesktop(stage: Stage, scope: "each" | "all") {
  (scope === "each" ? beforeEach : beforeAll)(async () => {
    stage.palpa = new Palpa({ env: stage.rig.env, settings: PATIENT });
    stage.app = await stage.palpa.open({ driver: "desktop" });
    await until(async () => (await stage.app.window()).windows.length === 0);
    await stage.app.window({ action: "workspace", value: "1" });
  });
  (scope === "each" ? afterEach : afterAll)(() => stage.palpa.close());
}

export async function windowNow({ app }: Stage, ref: string) {
  const found = (await app.window()).windows.find((window) => window.ref === ref);
  if (!found) throw new Error(`There is no window ${ref}.`);
  return found;
}

/** Floats a window at a place on the output that shows workspace 1. */
export async function place({ app, name }: Stage, window: string, x: number, y: number, size = "400x240") {
  const [output] = await app.find('class=output [workspace="1"]');
  const corner = output?.bounds ?? { x: 0, y: 0 };
  if (name !== "X11") await app.window({ action: "float", window });
  await app.window({ action: "resize", window, value: size });
  await app.window({ action: "move", window, value: `${corner.x + x},${corner.y + y}` });
  return { x: corner.x + x, y: corner.y + y };
}
