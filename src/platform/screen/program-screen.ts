import { PalpaError } from "../../core/errors.ts";
import type { RawInput } from "../../core/model/capabilities.ts";
import type { Rect } from "../../core/model/node.ts";
import type { Environment } from "../../system/programs.ts";
import type { Settings } from "../../system/settings.ts";
import { connectDesktop } from "./connect.ts";
import type { Desktop } from "./model/desktop.ts";
import { unlessGone, XConnection } from "./x11/connection.ts";
import { handshake } from "./x11/handshake.ts";
import { type InputWatch, watchInput } from "./x11/raw-input.ts";
import { rectOf } from "./x11/screen.ts";
import { mappedOnRoot } from "./x11/windows.ts";

export interface ProgramScreen extends Desktop {
  /** Where the open menus and popovers are, from the bottom of the stack. */
  popups?(): Promise<Rect[]>;
  /** Tells what a person sends to a process, in order. The points are the desktop's. */
  watchInput?(pid: number, tell: (input: Promise<RawInput | undefined>) => void): Promise<InputWatch>;
}

/** The windows that no window manager handles. */
async function popupsOn(env: Environment): Promise<Rect[]> {
  const x = new XConnection(await handshake(env), {});
  try {
    const rects = (await mappedOnRoot(x, true)).map((window) => rectOf(x, window));
    return (await Promise.all(rects.map(unlessGone))).filter((rect) => rect !== undefined);
  } finally {
    x.close();
  }
}

/** The Linux desktop that a program is on. Under a compositor that palpa cannot talk to, X11 still reaches XWayland's windows. */
export async function connectScreen(env: Environment, { capture }: Settings): Promise<ProgramScreen> {
  const isKnown = env.SWAYSOCK || env.HYPRLAND_INSTANCE_SIGNATURE;
  if (!isKnown && !env.DISPLAY)
    throw new PalpaError("unsupported", "This desktop lets palpa send no input and take no picture. Use display: private.");
  const desktop = await connectDesktop(isKnown ? env : { ...env, WAYLAND_DISPLAY: undefined }, capture);
  return Object.assign(desktop, {
    popups: async () => (env.DISPLAY ? popupsOn(env) : []),
    watchInput: env.DISPLAY ? watchInput.bind(undefined, env) : undefined,
  });
}
