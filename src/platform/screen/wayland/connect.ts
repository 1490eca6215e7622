import { resolve } from "node:path";
import type { Environment } from "../../../system/programs.ts";
import { untilIdle } from "../../procfs/idle.ts";
import type { Desktop, DesktopListener, Output, WindowSystem } from "../model/desktop.ts";
import { mosaicOf } from "../model/mosaic.ts";
import { WaylandConnection } from "./connection.ts";
import { captureWithGrim } from "./grim.ts";
import { KEYBOARDS, VirtualKeyboard } from "./keyboard.ts";
import type { LayoutName } from "./keymaps.ts";
import { POINTERS, VirtualPointer } from "./pointer.ts";
import { Screencopy } from "./screencopy.ts";
import { Seat } from "./seat.ts";
import { readSelection } from "./selection.ts";
import { peerOf } from "./syscalls.ts";

/** What Wayland itself does not tell, and each compositor's own socket does. */
export interface Compositor extends WindowSystem {
  readonly name: "Sway" | "Hyprland";
  outputs(): Promise<Output[]>;
  /** The layout by whose keycodes the compositor looks up its bindings. */
  layoutName(): Promise<LayoutName>;
  untilDrawn(): Promise<void>;
  close(): void;
}

const NEW_DEVICE_CAP_MS = 3000;

/** Joins a compositor's socket and the Wayland protocols into one desktop, which closes both. */
export async function connectWayland(
  compositor: Compositor,
  env: Environment,
  capture: "direct" | "grim",
  listener: DesktopListener,
): Promise<Desktop> {
  const path = resolve(env.XDG_RUNTIME_DIR ?? "", env.WAYLAND_DISPLAY ?? "wayland-1");
  const wayland = await WaylandConnection.open(path).catch((error: unknown) => {
    compositor.close();
    throw error;
  });
  const ended = (): void => listener.ended?.();
  wayland.socket.once("close", ended);
  const pid = peerOf(wayland.socket);
  const seat = new Seat(wayland, async () =>
    untilIdle([pid, ...(await compositor.state()).windows.map((window) => window.pid)], NEW_DEVICE_CAP_MS),
  );
  const pointer = new VirtualPointer(seat, () => compositor.outputs());
  const screen = new Screencopy(wayland);
  const exportsWindows = capture === "direct" && wayland.offered("hyprland_toplevel_export_manager_v1").length > 0;
  return {
    name: compositor.name,
    pointer,
    keyboard: new VirtualKeyboard(seat, () => compositor.layoutName()),
    state: async () => ({ pointer: pointer.position, ...(await compositor.state()) }),
    focus: () => compositor.focus(),
    arrange: (wish) => compositor.arrange(wish),
    untilDrawn: () => compositor.untilDrawn(),
    capture: async (area) =>
      mosaicOf(await compositor.outputs(), area, (output, part) =>
        capture === "grim" ? captureWithGrim(env, output, part) : screen.output(output, part),
      ),
    captureWindow: exportsWindows ? (window, area) => screen.window(window, area) : undefined,
    readSelection: (selection) => readSelection(path, selection),
    processes: async () => [pid],
    lacksForInput: () => [POINTERS, KEYBOARDS].filter((name) => wayland.offered(name).length === 0),
    sync: () => wayland.sync(),
    close: async () => {
      wayland.socket.off("close", ended);
      screen.release();
      seat.close();
      wayland.close();
      compositor.close();
    },
  };
}
