import { PalpaError } from "../../../core/errors.ts";
import type { WindowOperation } from "../../../core/model/capabilities.ts";
import { centreOf, type Point, type Rect } from "../../../core/model/node.ts";
import { contains } from "../../../core/model/rectangles.ts";
import { quote } from "../../../core/text/quoting.ts";
import { untilIdle } from "../../../platform/procfs/idle.ts";
import { carryOut } from "../../../platform/screen/arrangement.ts";
import { Gestures } from "../../../platform/screen/gestures.ts";
import { type DesktopWindow, windowAt } from "../../../platform/screen/model/desktop.ts";
import type { ProgramScreen } from "../../../platform/screen/program-screen.ts";
import { ancestryOf, type Entry, windowOf } from "./node-tree.ts";
import { isPopup } from "./roles.ts";
import type { Accessible } from "./source.ts";

const ARRANGE_MS = 5000;
/** Less than the time after which a held button repeats. */
const HOLD_CAP_MS = 250;
/** A button that takes no focus never shows that it was pressed. */
const PRESS_TRIES = 4;
/** The margins and the arrow of a popover. */
const POPUP_SLACK = 64;

/** Where a window's coordinates lie on the desktop: a pixel is `origin` plus `scale` times the point. */
export interface Placement {
  window: DesktopWindow;
  origin: Point;
  scale: number;
}

export function placementOf({ bounds, native, traits }: Accessible, window: DesktopWindow): Placement {
  const rect = native?.rect ?? window.rect;
  if (!bounds || bounds.width <= 0) return { window, origin: { x: 0, y: 0 }, scale: 1 };
  const ratio = rect.width / bounds.width;
  if (native) {
    const scale = Math.abs(ratio - 1) < 0.02 ? 1 : ratio;
    return { window, scale, origin: { x: rect.x - bounds.x * scale, y: rect.y - bounds.y * scale } };
  }
  if (!traits.includes("gtk4")) {
    const scale = Math.max(1, Math.round(ratio * 4) / 4);
    // AWT can lose track of where its window is. Its own menu bar is not in the bounds, so the bottom edges are matched.
    const isContent = Math.abs(rect.width - bounds.width * scale) < scale;
    const origin = { x: rect.x - bounds.x * scale, y: rect.y + rect.height - (bounds.y + bounds.height) * scale };
    return { window, scale, origin: isContent ? origin : { x: 0, y: 0 } };
  }
  // GTK 4 leaves the shadow that it draws out of its bounds.
  const scale = Math.max(1, Math.floor(Math.min(ratio, rect.height / bounds.height)));
  const margin = { x: (rect.width - bounds.width * scale) / 2, y: (rect.height - bounds.height * scale) / 2 };
  return { window, scale, origin: { x: rect.x + margin.x - bounds.x * scale, y: rect.y + margin.y - bounds.y * scale } };
}

export const toPixel = ({ origin, scale }: Placement, { x, y }: Point): Point => ({ x: origin.x + x * scale, y: origin.y + y * scale });

/** GTK 3 shows a list that drops down, such as a field's completions, in a window with no title that the desktop does not list. */
const isBareWindow = ({ element: { role, name, native, traits } }: Entry): boolean =>
  role === "window" && !name && !native && !traits.includes("gtk4");

export const inPopup = (entry: Entry): boolean =>
  isBareWindow(windowOf(entry)) || ancestryOf(entry).some(({ element }, depth) => isPopup(element) && (depth > 0 || !element.name));

function distance(a: Rect, b: Rect | undefined, relative: boolean): number {
  if (!b) return 0;
  return Math.abs(a.width - b.width) + Math.abs(a.height - b.height) + (relative ? 0 : Math.abs(a.x - b.x) + Math.abs(a.y - b.y));
}

/** A program's windows on the desktop, where real input goes in and pictures come from. */
export class WindowMapper {
  private connection: Promise<ProgramScreen> | undefined;
  private lastScale = 1;
  private isSwing = false;
  private lastPixel: Point | undefined;
  /** Where the pointer was last aimed, in the coordinates of the window there. */
  lastPoint: Point | undefined;

  constructor(
    private readonly pid: number,
    private readonly connect: () => Promise<ProgramScreen>,
  ) {}

  desktop(): Promise<ProgramScreen> {
    this.connection ??= this.connect();
    return this.connection;
  }

  async shownWindows(): Promise<DesktopWindow[]> {
    return (await (await this.desktop()).state()).windows.filter(({ pid, shown }) => pid === this.pid && shown);
  }

  /** Whether a window of the program has the focus while a popup is open. Mere reading does not connect to the desktop to learn that. */
  async isUnderPopup(): Promise<boolean> {
    const desktop = await this.connection?.catch(() => undefined);
    if (!desktop?.popups || !(await this.shownWindows()).some(({ focused }) => focused)) return false;
    return (await desktop.popups()).length > 0;
  }

  /** `isPressed` tells whether a push button has taken a press. */
  async gestures(isPressed?: () => Promise<boolean>): Promise<Gestures> {
    const desktop = await this.desktop();
    // Swing moves the focus, and so commits a field, by events that it queues at the press. They must run before the release.
    const takeInPress = async (pixel: Point): Promise<void> => {
      for (let tries = 0; tries < PRESS_TRIES; tries++) {
        // A press can lie unread in AWT until another event comes. A move to the same place is none.
        if (tries > 0) await desktop.pointer.move({ x: pixel.x + 1, y: pixel.y });
        await desktop.pointer.move(pixel);
        await this.untilIdle(HOLD_CAP_MS);
        if (!isPressed || (await isPressed())) return;
      }
    };
    return new Gestures(desktop, async (pixel) => (this.isSwing ? takeInPress(pixel) : undefined));
  }

  /** Of the entry's window. A popup has none that the desktop lists, and shares the coordinates of the program's others. */
  async place(entry: Entry): Promise<Placement> {
    const { element, node } = windowOf(entry);
    this.isSwing = element.traits.includes("swing");
    const { windows } = await (await this.desktop()).state();
    const own = windows.filter(({ id, pid }) => (element.native ? id === element.native.id : pid === this.pid));
    const titled = own.filter(({ title }) => title === element.name);
    const gap = ({ frame, rect }: DesktopWindow): number => distance(frame ?? rect, element.bounds, element.traits.includes("gtk4"));
    const [window] = (titled.length > 0 ? titled : own).toSorted((a, b) => gap(a) - gap(b) || Number(b.focused) - Number(a.focused));
    if (!window) {
      throw new PalpaError(
        "unsupported",
        `The desktop lists no window ${quote(element.name)} of this program, so palpa cannot point at it, send it keys or capture it. If it draws straight to Wayland, start it with GDK_BACKEND=x11, or use the desktop driver.`,
      );
    }
    const popup = ancestryOf(entry).find((each) => each.element.role === "popup menu")?.element.bounds;
    if (popup && element.traits.includes("gtk4")) return this.placePopup(popup, placementOf(element, window));
    const isListed = node.role !== "generic" && !(isBareWindow(windowOf(entry)) && gap(window) > POPUP_SLACK);
    if (isListed || element.native) return placementOf(element, window);
    return { window: own.find(({ focused }) => focused) ?? window, origin: { x: 0, y: 0 }, scale: this.lastScale };
  }

  /** GTK 4 does not know where its popovers were put, so the window of that size is looked for. */
  private async placePopup(bounds: Rect, { window, scale }: Placement): Promise<Placement> {
    const size = { ...bounds, width: bounds.width * scale, height: bounds.height * scale };
    const popups = ((await (await this.desktop()).popups?.()) ?? []).filter((rect) => distance(rect, size, true) <= POPUP_SLACK * scale);
    const [rect] = popups.toReversed().sort((a, b) => distance(a, size, true) - distance(b, size, true));
    if (!rect) throw new PalpaError("unsupported", "GTK 4 does not tell where this popup is. Use the arrow keys and Enter.");
    const [from, to] = [centreOf(bounds), centreOf(rect)];
    return { window, scale, origin: { x: to.x - from.x * scale, y: to.y - from.y * scale } };
  }

  /** Brings the entry's window to the front. Doing so would close a popup, which is in front already. */
  async raise(entry: Entry, signal?: AbortSignal): Promise<Placement> {
    let placement = await this.place(entry);
    const { window } = placement;
    if (!(window.focused && window.shown) && !inPopup(entry)) {
      await carryOut(await this.desktop(), { action: "focus", window }, ARRANGE_MS, signal);
      await this.untilIdle(1000);
      placement = await this.place(entry);
    }
    this.lastScale = placement.scale;
    return placement;
  }

  /** The pixel for a point of the entry's window, once it is sure that input there goes to this program. */
  async pixelFor(entry: Entry, point: Point, signal?: AbortSignal): Promise<Point> {
    const placement = await this.raise(entry, signal);
    const pixel = toPixel(placement, { x: Math.floor(point.x) + 0.5, y: Math.floor(point.y) + 0.5 });
    const state = await (await this.desktop()).state();
    if (!state.outputs.some(({ rect }) => contains(rect, pixel)))
      throw new PalpaError("covered", "That point lies beyond the edge of the screen. Move or resize the window first.");
    const top = windowAt(state, pixel);
    if (top && top.id !== placement.window.id && !inPopup(entry))
      throw new PalpaError("covered", `window ${quote(top.title)} stays on top of that point. Move or close it first.`);
    this.lastPixel = pixel;
    this.lastPoint = point;
    return pixel;
  }

  /** The id of the program's window that has the focus, or nothing where another program has it. */
  async focusedWindow(windows: Entry[]): Promise<string | undefined> {
    const focused = (await (await this.desktop()).state()).windows.find((window) => window.focused);
    const isOwn = focused?.pid === this.pid || windows.some(({ element }) => element.native && element.native.id === focused?.id);
    return isOwn ? focused?.id : undefined;
  }

  async arrange(
    entry: Entry,
    operation: Extract<WindowOperation, { window: unknown }>,
    signal: AbortSignal,
    hasHeard?: () => Promise<boolean>,
  ): Promise<DesktopWindow | undefined> {
    const { window, scale } = await this.place(entry);
    const wish = { ...operation, window };
    if (wish.action === "resize") Object.assign(wish, { width: Math.round(wish.width * scale), height: Math.round(wish.height * scale) });
    return carryOut(await this.desktop(), wish, ARRANGE_MS, signal, hasHeard);
  }

  /**
   * One of AWT's threads can take a click off the X11 connection while the thread that handles clicks sleeps on it.
   * The click then lies there for up to half a second, unless another event comes.
   */
  async flushLastClick(): Promise<boolean> {
    const { lastPixel } = this;
    this.lastPixel = undefined;
    if (lastPixel) await (await this.desktop()).pointer.move(lastPixel);
    return lastPixel !== undefined;
  }

  /** Waits until the program has taken in what the desktop sent it. False where it is still busy at the cap. */
  async untilIdle(capMs: number): Promise<boolean> {
    const desktop = await this.connection?.catch(() => undefined);
    const [others = []] = await Promise.all([desktop?.processes(), desktop?.sync()]);
    return untilIdle(process.platform === "linux" ? [this.pid, ...others] : [undefined], capMs);
  }

  async close(): Promise<void> {
    await (await this.connection?.catch(() => undefined))?.close();
  }
}
