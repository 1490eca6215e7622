import { PalpaError } from "../../../core/errors.ts";
import type { Rect } from "../../../core/model/node.ts";
import { intersection, rounded } from "../../../core/model/rectangles.ts";
import { bind, filled, user } from "../../win32/api.ts";
import type { Arrangement, Shot } from "../model/desktop.ts";
import type { ProgramScreen } from "../program-screen.ts";
import { claimInput, keyboard, pointer } from "./input.ts";
import { pidOf, topLevels } from "./windows.ts";

const gdi = bind("gdi32.dll", {
  BitBlt: "int intptr int int int int intptr int int uint",
  CreateCompatibleBitmap: "intptr intptr int int",
  CreateCompatibleDC: "intptr intptr",
  DeleteDC: "int intptr",
  DeleteObject: "int intptr",
  GetDIBits: "int intptr intptr uint uint void* void* uint",
  SelectObject: "intptr intptr intptr",
});
const COPY_WITH_LAYERED = 0x40cc0020;
const SHOW = { maximize: 3, minimize: 6, restore: 9 };
const PLACE = { keepSize: 1, keepPlace: 2, quietly: 0x4014 };
const WM_CLOSE = 0x10;
const VIRTUAL_SCREEN = [76, 77, 78, 79];

function wholeScreen(): Rect {
  const [x = 0, y = 0, width = 0, height = 0] = VIRTUAL_SCREEN.map((metric) => user.GetSystemMetrics(metric));
  return { x, y, width, height };
}

function capture(wanted: Rect): Shot {
  const area = intersection(rounded(wanted), wholeScreen());
  if (!area) throw new PalpaError("hidden", "That lies beyond the edge of the screen. Move the window first.");
  const { x, y, width, height } = area;
  const screen = user.GetDC(0);
  const [copy, bitmap] = [gdi.CreateCompatibleDC(screen), gdi.CreateCompatibleBitmap(screen, width, height)];
  const before = gdi.SelectObject(copy, bitmap);
  const copied = gdi.BitBlt(copy, 0, 0, width, height, screen, x, y, COPY_WITH_LAYERED);
  gdi.SelectObject(copy, before);
  // A header for one plane of 32 bits a pixel, from the top row down.
  const header = Buffer.from(new Int32Array([40, width, -height, 0x20_0001, 0, 0, 0, 0, 0, 0, 0]).buffer);
  const pixels = filled(width * height * 4, (out) => gdi.GetDIBits(copy, bitmap, 0, height, out, header, 0));
  gdi.DeleteObject(bitmap);
  gdi.DeleteDC(copy);
  user.ReleaseDC(0, screen);
  if (!copied) throw new PalpaError("denied", "Windows gave no picture of the screen. Unlock it, or reconnect to the session.");
  const data = Buffer.allocUnsafe(width * height * 3);
  for (let pixel = 0; pixel < width * height; pixel++)
    for (let channel = 0; channel < 3; channel++) data[3 * pixel + channel] = pixels[4 * pixel + 2 - channel] ?? 0;
  return { area, picture: { format: "rgb", data, width, height } };
}

/** Every request is posted, so a frozen window cannot hold palpa up. */
function arrange(wish: Arrangement): void {
  const refusal = new PalpaError(
    "unsupported",
    `Windows has no ${wish.action}. Use focus, move, resize, minimize, maximize, restore or close.`,
  );
  if (!("window" in wish)) throw refusal;
  const { id, rect, frame = rect, minimized } = wish.window;
  const handle = Number(id);
  if (wish.action === "focus") {
    if (minimized) user.ShowWindowAsync(handle, SHOW.restore);
    claimInput();
    user.SetForegroundWindow(handle);
  } else if (wish.action === "move") {
    user.SetWindowPos(handle, 0, wish.x + frame.x - rect.x, wish.y + frame.y - rect.y, 0, 0, PLACE.keepSize | PLACE.quietly);
  } else if (wish.action === "resize") {
    const [width, height] = [wish.width + frame.width - rect.width, wish.height + frame.height - rect.height];
    user.SetWindowPos(handle, 0, 0, 0, width, height, PLACE.keepPlace | PLACE.quietly);
  } else if (wish.action === "close") user.PostMessageW(handle, WM_CLOSE, 0, 0);
  else if (wish.action === "maximize" || wish.action === "minimize" || wish.action === "restore")
    user.ShowWindowAsync(handle, SHOW[wish.action]);
  else throw refusal;
}

/** The Windows desktop, in physical pixels. */
export const windowsDesktop: ProgramScreen = {
  name: "Windows",
  pointer,
  keyboard,
  state: async () => ({
    windows: topLevels(),
    outputs: [{ name: "screen", rect: wholeScreen(), scale: 1, transform: 0, workspace: "1", focused: true }],
  }),
  async focus() {
    const window = user.GetForegroundWindow();
    return window ? { id: String(window), pid: pidOf(window) } : undefined;
  },
  arrange: async (wish) => arrange(wish),
  capture: async (area) => capture(area),
  processes: async () => [undefined],
  lacksForInput: () => [],
  readSelection: () =>
    Promise.reject(new PalpaError("unsupported", "palpa does not read the clipboard on Windows. Read the field instead.")),
  sync: async () => {},
  close: async () => {},
};
