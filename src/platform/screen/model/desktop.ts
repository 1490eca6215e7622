import type { Selection, WindowOperation } from "../../../core/model/capabilities.ts";
import type { Capture } from "../../../core/model/driver.ts";
import type { Chord, Modifier } from "../../../core/model/keys.ts";
import type { Point, Rect } from "../../../core/model/node.ts";
import { contains } from "../../../core/model/rectangles.ts";

/** All positions are in the logical pixels of the whole layout, whose origin may be negative. */
export interface DesktopWindow {
  id: string;
  /** Tells it from an earlier window with the same id, where the desktop can. */
  serial?: string;
  title: string;
  class: string;
  pid?: number;
  workspace: string;
  output?: string;
  /** The content, without the frame that the desktop draws. */
  rect: Rect;
  /** With that frame, where it is known. */
  frame?: Rect;
  /** On a workspace that an output shows, and neither minimized nor behind a tab. Other windows may cover it. */
  shown: boolean;
  focused: boolean;
  floating: boolean;
  fullscreen: boolean;
  minimized?: boolean;
  maximized?: boolean;
}

export interface Output {
  name: string;
  rect: Rect;
  scale: number;
  /** As in `wl_output.transform`: quarter turns counter-clockwise, plus 4 where it is flipped. */
  transform: number;
  workspace: string;
  focused: boolean;
}

export interface DesktopState {
  /** From the bottom of the stack to its top. */
  windows: DesktopWindow[];
  outputs: Output[];
  pointer?: Point;
}

/** The topmost window at a point. */
export function windowAt({ windows }: DesktopState, point: Point): DesktopWindow | undefined {
  return windows.findLast(({ shown, frame, rect }) => shown && contains(frame ?? rect, point));
}

type ForWindow<Operation> = Operation extends { window: unknown } ? Omit<Operation, "window"> & { window: DesktopWindow } : Operation;
export type Arrangement = ForWindow<Exclude<WindowOperation, { action: "launch" }>>;

export type Focus = Pick<DesktopWindow, "id" | "pid">;

/** The part of a desktop that knows its windows. */
export interface WindowSystem {
  state(): Promise<DesktopState>;
  /** The window that keys would go to now. */
  focus(): Promise<Focus | undefined>;
  /** Only asks. Desktops agree to much that they then do not do, so the caller reads the state back. */
  arrange(arrangement: Arrangement): Promise<void>;
  /** A compositor tells a window's new place before it draws it there, and not when it has. This waits out what may be left of that. */
  untilDrawn?(): Promise<void>;
}

export type Button = "left" | "middle" | "right";

export interface Pointer {
  move(point: Point): Promise<void>;
  button(button: Button, down: boolean): Promise<void>;
  /** In notches. Positive is right and down. */
  wheel(dx: number, dy: number): Promise<void>;
}

/** How a keyboard keeps in step with the program that it types into. */
export interface Pace {
  /** Called before each batch of keys, with the number of characters sent so far. Throws to stop the typing. */
  check(sent: number): Promise<void>;
  /** Resolves once the program has dealt with the keys and the changes of layout so far. */
  drain(): Promise<void>;
}

export interface Keyboard {
  type(text: string, pace: Pace): Promise<void>;
  press(chord: Chord, pace: Pace): Promise<void>;
  hold(modifiers: Modifier[], down: boolean): Promise<void>;
}

export type Shot = Pick<Capture, "picture" | "area">;

export interface Desktop extends WindowSystem {
  readonly name: "X11" | "Sway" | "Hyprland" | "Windows";
  readonly pointer: Pointer;
  readonly keyboard: Keyboard;
  /** What the screen shows there. The shot's `area` is cut to the outputs and to whole pixels. */
  capture(area: Rect): Promise<Shot>;
  /** A window's own content, wherever it is. `area` is in the layout's coordinates too. */
  captureWindow?(window: DesktopWindow, area: Rect): Promise<Shot>;
  /** Empty where the selection holds no text. */
  readSelection(selection: Selection): Promise<string>;
  /** The pids of the server and the window manager, through which all input passes. Undefined for one that is unknown. */
  processes(): Promise<(number | undefined)[]>;
  /** The protocols or extensions that input needs and the server does not offer. */
  lacksForInput(): string[];
  /** Resolves once the server has handled all that was sent. */
  sync(): Promise<void>;
  close(): Promise<void>;
}

export interface DesktopListener {
  changed?(): void;
  ended?(): void;
}
