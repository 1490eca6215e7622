import { PalpaError } from "../../../core/errors.ts";
import type { Arrangement } from "../model/desktop.ts";
import type { XConnection } from "./connection.ts";
import { hasWindowManager } from "./windows.ts";
import { OPCODE, pack, request } from "./wire.ts";

const CLIENT_MESSAGE = 33;
const TO_WINDOW_MANAGER = (1 << 19) | (1 << 20);
/** A request from a pager is the user's own wish, which no prevention of focus stealing overrules. */
const PAGER = 2;
const ICONIC = 3;
const STATIC_GRAVITY = 10;
const [POSITION, SIZE, STACKING] = [0b11, 0b1100, 0b100_0000];
const REVERT_TO_POINTER_ROOT = 1;

async function tell(x: XConnection, window: number, type: string, values: number[], to = x.root): Promise<void> {
  const event = pack("1124444444", CLIENT_MESSAGE, 32, 0, window, await x.atom(type), ...values);
  x.send(request(OPCODE.SendEvent, 0, pack("44", to, to === x.root ? TO_WINDOW_MANAGER : 0), event));
}

async function setState(x: XConnection, window: number, on: boolean, ...states: string[]): Promise<void> {
  const [first = 0, second = 0] = await Promise.all(states.map((state) => x.atom(`_NET_WM_STATE_${state}`)));
  await tell(x, window, "_NET_WM_STATE", [Number(on), first, second, PAGER]);
}

async function workspaceIndex(x: XConnection, name: string): Promise<number> {
  const [count = 1] = await x.numbers(x.root, "_NET_NUMBER_OF_DESKTOPS");
  if (/^[1-9]\d*$/.test(name) && Number(name) <= count) return Number(name) - 1;
  throw new PalpaError("bad_input", `There is no workspace ${JSON.stringify(name)}. Give a number from 1 to ${count}.`);
}

async function askWindowManager(x: XConnection, wish: Arrangement): Promise<void> {
  const window = "window" in wish ? Number(wish.window.id) : x.root;
  const place = (fields: number): number => STATIC_GRAVITY | (fields << 8) | (PAGER << 12);
  switch (wish.action) {
    case "focus":
      if (!wish.window.shown && wish.window.workspace !== "all")
        await askWindowManager(x, { action: "workspace", workspace: wish.window.workspace });
      return tell(x, window, "_NET_ACTIVE_WINDOW", [PAGER]);
    case "close":
      return tell(x, window, "_NET_CLOSE_WINDOW", [0, PAGER]);
    case "minimize":
      return tell(x, window, "WM_CHANGE_STATE", [ICONIC]);
    case "maximize":
      return setState(x, window, true, "MAXIMIZED_VERT", "MAXIMIZED_HORZ");
    case "restore":
      await setState(x, window, false, "FULLSCREEN");
      await setState(x, window, false, "MAXIMIZED_VERT", "MAXIMIZED_HORZ");
      return wish.window.minimized ? askWindowManager(x, { action: "focus", window: wish.window }) : undefined;
    case "fullscreen":
      return setState(x, window, wish.on, "FULLSCREEN");
    case "move":
      return tell(x, window, "_NET_MOVERESIZE_WINDOW", [place(POSITION), wish.x, wish.y]);
    case "resize":
      // Given only a size, Openbox moves the window by its frame's width, and AWT does not notice.
      return tell(x, window, "_NET_MOVERESIZE_WINDOW", [
        place(POSITION | SIZE),
        wish.window.rect.x,
        wish.window.rect.y,
        wish.width,
        wish.height,
      ]);
    case "send_to":
      return tell(x, window, "_NET_WM_DESKTOP", [await workspaceIndex(x, wish.workspace), PAGER]);
    case "workspace":
      return tell(x, window, "_NET_CURRENT_DESKTOP", [await workspaceIndex(x, wish.workspace)]);
    default:
      throw new PalpaError("unsupported", `X11 has no ${wish.action} that all window managers share. Press your own binding for it.`);
  }
}

async function doAlone(x: XConnection, wish: Arrangement): Promise<void> {
  const window = "window" in wish ? Number(wish.window.id) : x.root;
  const configure = (fields: number, ...values: number[]): Buffer =>
    request(OPCODE.ConfigureWindow, 0, pack("422", window, fields), pack("4".repeat(values.length), ...values));
  switch (wish.action) {
    case "focus":
      return x.send(configure(STACKING, 0), request(OPCODE.SetInputFocus, REVERT_TO_POINTER_ROOT, pack("44", window)));
    case "close":
      return tell(x, window, "WM_PROTOCOLS", [await x.atom("WM_DELETE_WINDOW")], window);
    case "move":
      return x.send(configure(POSITION, wish.x, wish.y));
    case "resize":
      return x.send(configure(SIZE, wish.width, wish.height));
    default:
      throw new PalpaError("unsupported", `${wish.action} needs a window manager, and this display has none. Start one, such as openbox.`);
  }
}

export async function arrange(x: XConnection, wish: Arrangement): Promise<void> {
  await ((await hasWindowManager(x)) ? askWindowManager(x, wish) : doAlone(x, wish));
  await x.sync();
}
