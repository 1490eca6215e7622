import type { Point } from "../../../core/model/node.ts";
import { centreOf, type Rect } from "../../../core/model/node.ts";
import { contains } from "../../../core/model/rectangles.ts";
import type { DesktopState, DesktopWindow, Focus, Output } from "../model/desktop.ts";
import { unlessGone, type XConnection } from "./connection.ts";
import { outputsOf, rectOf } from "./screen.ts";
import { OPCODE, pack, wordsOf } from "./wire.ts";

const VIEWABLE = 2;
const EVERY_WORKSPACE = 0xffff_ffff;
const X_RESOURCE = { QueryClientIds: 4, pidMask: 2 };
const STATES = ["HIDDEN", "FULLSCREEN", "MAXIMIZED_VERT", "MAXIMIZED_HORZ"];

const idOf = (window: number): string => `0x${window.toString(16)}`;

export async function hasWindowManager(x: XConnection): Promise<boolean> {
  return (await x.property(x.root, "_NET_SUPPORTING_WM_CHECK")).length > 0;
}

const attributesOf = (x: XConnection, window: number): Promise<Buffer> => x.ask(OPCODE.GetWindowAttributes, 0, pack("4", window));

/** From the bottom of the stack. With no window manager, those children of the root that one would manage. */
async function topLevels(x: XConnection): Promise<number[]> {
  const [managed, listed] = await Promise.all([hasWindowManager(x), x.numbers(x.root, "_NET_CLIENT_LIST_STACKING")]);
  if (managed) return listed.length > 0 ? listed : x.numbers(x.root, "_NET_CLIENT_LIST");
  return mappedOnRoot(x, false);
}

/** From the bottom of the stack. Menus and popovers have override-redirect set, which keeps a window manager off them. */
export async function mappedOnRoot(x: XConnection, overrideRedirect: boolean): Promise<number[]> {
  const children = wordsOf((await x.ask(OPCODE.QueryTree, 0, pack("4", x.root))).subarray(32));
  const attributes = await Promise.all(children.map((child) => unlessGone(attributesOf(x, child))));
  return children.filter((_, index) => attributes[index]?.[26] === VIEWABLE && Boolean(attributes[index]?.[27]) === overrideRedirect);
}

export async function pointerOf(x: XConnection): Promise<Point> {
  const reply = await x.ask(OPCODE.QueryPointer, 0, pack("4", x.root));
  return { x: reply.readInt16LE(16), y: reply.readInt16LE(18) };
}

/** The server's word comes first: a sandboxed program knows only its pid in the sandbox. */
async function pidOf(x: XConnection, window: number): Promise<number | undefined> {
  const opcode = await x.extension("X-Resource");
  // Over the network, a pid is one of another machine.
  if (x.setup.socket.remotePort) return undefined;
  const reply = opcode && (await unlessGone(x.ask(opcode, X_RESOURCE.QueryClientIds, pack("444", 1, window, X_RESOURCE.pidMask))));
  return (reply && reply.length >= 48 && reply.readUInt32LE(44)) || (await unlessGone(x.numbers(window, "_NET_WM_PID")))?.[0];
}

export async function processesOf(x: XConnection): Promise<(number | undefined)[]> {
  const manager = await x.numbers(x.root, "_NET_SUPPORTING_WM_CHECK");
  return Promise.all([x.root, ...manager].map((window) => pidOf(x, window)));
}

/** The server's own focus, which the window manager's `_NET_ACTIVE_WINDOW` only follows. It may be on a child. */
async function focusedAmong(x: XConnection, windows: Promise<number[]>): Promise<number | undefined> {
  const [reply, tops] = await Promise.all([x.ask(OPCODE.GetInputFocus, 0), windows]);
  let window: number | undefined = reply.readUInt32LE(8);
  while (window !== undefined && window > 1 && !tops.includes(window))
    window = (await unlessGone(x.ask(OPCODE.QueryTree, 0, pack("4", window))))?.readUInt32LE(12);
  return tops.find((top) => top === window);
}

export async function focusOf(x: XConnection): Promise<Focus | undefined> {
  const window = await focusedAmong(x, topLevels(x));
  return window === undefined ? undefined : { id: idOf(window), pid: await pidOf(x, window) };
}

function framed(rect: Rect, [left = 0, right = 0, top = 0, bottom = 0]: number[]): Rect {
  return { x: rect.x - left, y: rect.y - top, width: rect.width + left + right, height: rect.height + top + bottom };
}

/** Workspaces count from 1, as they do on the other desktops. */
const workspaceName = (index = 0): string => (index === EVERY_WORKSPACE ? "all" : String(index + 1));

async function describe(x: XConnection, window: number): Promise<Omit<DesktopWindow, "focused">> {
  const [title, oldTitle, classes, pid, [workspace], states, extents, rect, attributes, atoms] = await Promise.all([
    x.property(window, "_NET_WM_NAME"),
    x.property(window, "WM_NAME"),
    x.property(window, "WM_CLASS"),
    pidOf(x, window),
    x.numbers(window, "_NET_WM_DESKTOP"),
    x.numbers(window, "_NET_WM_STATE"),
    x.numbers(window, "_NET_FRAME_EXTENTS"),
    rectOf(x, window),
    attributesOf(x, window),
    Promise.all(STATES.map((state) => x.atom(`_NET_WM_STATE_${state}`))),
  ]);
  const [minimized = false, fullscreen = false, tall, wide] = atoms.map((atom) => states.includes(atom));
  return {
    id: idOf(window),
    title: title.length > 0 ? title.toString() : oldTitle.toString("latin1"),
    class: classes.toString("latin1").split("\0")[1] ?? "",
    pid,
    workspace: workspaceName(workspace),
    rect,
    frame: framed(rect, extents),
    shown: attributes[26] === VIEWABLE && !minimized,
    floating: true,
    fullscreen,
    minimized,
    maximized: tall && wide,
  };
}

export async function stateOf(x: XConnection): Promise<DesktopState> {
  const tops = topLevels(x);
  const [described, focused, screens, [current], pointer] = await Promise.all([
    tops.then((windows) => Promise.all(windows.map((window) => unlessGone(describe(x, window))))),
    focusedAmong(x, tops),
    outputsOf(x),
    x.numbers(x.root, "_NET_CURRENT_DESKTOP"),
    pointerOf(x),
  ]);
  const outputs: Output[] = screens.map((screen) => ({
    ...screen,
    scale: 1,
    workspace: workspaceName(current),
    focused: contains(screen.rect, pointer),
  }));
  const windows = described
    .filter((window) => window !== undefined)
    .map((window) => ({
      ...window,
      focused: focused !== undefined && window.id === idOf(focused),
      output: (outputs.find(({ rect }) => contains(rect, centreOf(window.rect))) ?? outputs[0])?.name,
    }));
  return { windows, outputs, pointer };
}
