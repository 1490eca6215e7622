import type { Environment } from "../../system/programs.ts";
import type { Desktop } from "../desktop/desktop.ts";
import { connectX11 } from "../desktop/x11/connect.ts";

/** Where a JVM's windows are. On Linux that is X11, also under a Wayland desktop. */
export async function connectScreen(env: Environment): Promise<Desktop> {
  return connectX11(env);
}
