import { PalpaError } from "../../core/errors.ts";
import type { BlindSpot, Found, ShownText } from "../../core/model/blind-spots.ts";
import type { WindowControl, WindowOperation } from "../../core/model/capabilities.ts";
import type {
  AppLink,
  Capture,
  CaptureRequest,
  Delivery,
  Driver,
  Filter,
  Input,
  Reach,
  Spot,
  Tree,
  TreeRequest,
} from "../../core/model/driver.ts";
import { centreOf, type Point, type UiNode } from "../../core/model/node.ts";
import { contains } from "../../core/model/rectangles.ts";
import type { OpenRequest } from "../../platform/driver-module.ts";
import { carryOut } from "../../platform/screen/arrangement.ts";
import { desktopVariables } from "../../platform/screen/connect.ts";
import { DOUBLE_CLICK_PIXELS, Gestures, type KeyOptions } from "../../platform/screen/gestures.ts";
import { type Desktop, type DesktopState, type DesktopWindow, windowAt } from "../../platform/screen/model/desktop.ts";
import { BEYOND_16_BITS, isChromium, typeIntoChromium } from "./chromium.ts";
import { DesktopClipboard } from "./clipboard.ts";
import { Launcher } from "./launcher.ts";
import { areaOf, keyOf, nodesOf, visibleParts, windowNode } from "./nodes.ts";
import { captureOf, labelOf, layoutOf } from "./views.ts";

const INSIDE_WINDOWS: BlindSpot = { kind: "pixels", detail: "the desktop driver sees only the pixels inside a window" };

/** A whole desktop as one app: its windows and outputs are the nodes, and all else is pixels. */
export class DesktopDriver implements Driver {
  pid: number | undefined;
  launched = false;
  /** The window that was opened. Screenshots and keys that name no window go to its program. */
  home: DesktopWindow | undefined;
  readonly onlyWindows = true;
  readonly doubleClickReach = DOUBLE_CLICK_PIXELS;
  readonly route: string;
  readonly launcher: Launcher;
  readonly clipboard: DesktopClipboard;
  readonly windowControl: WindowControl;
  private readonly gestures: Gestures;

  constructor(
    private readonly desktop: Desktop,
    private readonly request: OpenRequest,
    link: AppLink,
  ) {
    const { env, settings, privateDisplay } = request;
    this.route = `${desktop.name}${privateDisplay ? ", on a private display" : ""}`;
    this.launcher = new Launcher(desktop, env, link, settings.open_timeout_ms);
    this.clipboard = new DesktopClipboard(desktop, env);
    this.gestures = new Gestures(desktop);
    this.windowControl = { environment: desktopVariables(env), apply: (operation, signal) => this.apply(operation, signal) };
  }

  async windows(): Promise<UiNode[]> {
    const state = await this.desktop.state();
    return state.windows.map((window) => windowNode(state, window, false)).reverse();
  }

  /** Windows on other workspaces are listed too, marked hidden: they are what one looks at a desktop for. */
  async tree({ root, maxNodes }: TreeRequest): Promise<Tree> {
    const nodes = nodesOf(await this.desktop.state()).filter(({ key }) => !root || key === root.key);
    return { title: this.desktop.name, nodes: nodes.slice(0, maxNodes), cut: nodes.length > maxNodes, blindSpots: [] };
  }

  async candidates({ css, scope, roles, id, class: type }: Filter): Promise<Found> {
    if (css !== undefined) throw new PalpaError("unsupported", "css= is for web pages. Name a window by its title, id= or class=.");
    const nodes = nodesOf(await this.desktop.state());
    // Only an output has something inside it.
    const found = scope ? nodes.filter(({ props }) => scope.some(({ role, name }) => role === "region" && name === props?.output)) : nodes;
    const isForWindows = roles ? roles.some((role) => ["window", "region", "status"].includes(role)) : (id ?? type) !== undefined;
    return { nodes: found, blindSpots: isForWindows ? [] : [INSIDE_WINDOWS] };
  }

  async text(node: UiNode | undefined): Promise<ShownText> {
    const nodes = node ? [node] : await this.windows();
    return { text: nodes.map(({ name, value }) => value ?? name).join("\n"), blindSpots: [INSIDE_WINDOWS] };
  }

  async inspect(key: string): Promise<UiNode | undefined> {
    return nodesOf(await this.desktop.state()).find((node) => node.key === key);
  }

  async reach({ key }: UiNode, offset?: Point): Promise<Reach | undefined> {
    const state = await this.desktop.state();
    const node = nodesOf(state).find((each) => each.key === key);
    const { bounds } = node ?? {};
    if (!node) return undefined;
    if (!bounds) return { node, point: state.pointer ?? { x: 0, y: 0 } };
    const window = state.windows.find((each) => keyOf(each) === key);
    const [largest = bounds] = window ? visibleParts(state, window).sort((a, b) => areaOf(b) - areaOf(a)) : [];
    const point = offset ? { x: bounds.x + offset.x + 0.5, y: bounds.y + offset.y + 0.5 } : centreOf(largest);
    if (!contains(bounds, point))
      throw new PalpaError(
        "bad_input",
        `x and y lie outside the target, which is ${bounds.width}×${bounds.height}. Count from its top left corner.`,
      );
    const top = window && windowAt(state, point);
    return top && top !== window ? { node, coveredBy: windowNode(state, top) } : { node, point };
  }

  async input(input: Input, delivery: Delivery): Promise<void> {
    const { gestures } = this;
    const { signal } = delivery;
    const onSend = (): void => {
      delivery.sent = true;
    };
    const sendAt = async <T>(located: Promise<T>, send: (point: T) => Promise<void>): Promise<void> => {
      const point = await located;
      onSend();
      return send(point);
    };
    switch (input.kind) {
      case "pointer":
        return sendAt(this.pointOf(input.at), (point) => gestures.click(point, input.gesture, input.modifiers, signal));
      case "drag":
        return sendAt(this.pointOf(input.from), (point) => gestures.drag(point, input.route, input.modifiers, signal));
      case "wheel":
        return sendAt(this.wheelPoint(input.at), (point) => gestures.wheel(point, input.dx, input.dy));
      case "focus":
        return void (await this.aimKeys(input.node, signal));
      case "type":
        return this.type(input.text, { ...(await this.aimKeys(input.node, signal)), onSend });
      case "press":
        return gestures.press(input.chord, { ...(await this.aimKeys(input.node, signal)), onSend });
      default:
        throw new PalpaError("unsupported", `A desktop has only pixels and keys, so it cannot ${input.kind}. Click, and then type.`);
    }
  }

  settle(capMs: number): Promise<boolean> {
    return this.gestures.drain(capMs);
  }

  async capture(request: CaptureRequest): Promise<Capture> {
    await this.desktop.untilDrawn?.();
    const state = await this.desktop.state();
    return captureOf(this.desktop, state, request, this.ownWindow(state) ?? state.windows.find(({ focused }) => focused));
  }

  async layoutOf(subject: string): Promise<string> {
    return layoutOf(await this.desktop.state(), subject);
  }

  async close(): Promise<void> {
    await Promise.all([this.desktop.close(), this.launcher.close(), this.clipboard.close()]);
  }

  private async type(text: string, options: KeyOptions): Promise<void> {
    const needsNumbers = this.desktop.name !== "X11" && BEYOND_16_BITS.test(text) && isChromium((await this.desktop.focus())?.pid);
    return needsNumbers ? typeIntoChromium(this.gestures, text, options) : this.gestures.type(text, options);
  }

  private async apply(operation: WindowOperation, signal: AbortSignal): Promise<UiNode | undefined> {
    const { desktop } = this;
    const after =
      operation.action === "launch"
        ? (await this.launcher.start(operation.command, operation.cwd, signal)).window
        : await carryOut(
            desktop,
            "window" in operation ? { ...operation, window: windowOf(await desktop.state(), operation.window) } : operation,
            this.request.settings.timeout_ms,
            signal,
          );
    await this.settle(this.request.settings.settle_ms);
    return after && (await this.windows()).find(({ key }) => key === keyOf(after));
  }

  /** A dialog of the opened program comes before the window itself. */
  private ownWindow({ windows }: DesktopState): DesktopWindow | undefined {
    const { home } = this;
    const own = windows.filter((window) => home && (keyOf(window) === keyOf(home) || (home.pid && window.pid === home.pid)));
    return own.find(({ focused }) => focused) ?? own.find(({ id }) => id === home?.id) ?? own.at(-1);
  }

  /** A pixel of a window's picture must still belong to that window. */
  private async pointOf({ point, subject, node }: Spot): Promise<Point> {
    const state = await this.desktop.state();
    const window = state.windows.find((each) => keyOf(each) === (subject ?? node?.key));
    const top = windowAt(state, point);
    if (window && (!window.shown || !state.outputs.some(({ rect }) => contains(rect, point))))
      throw new PalpaError(
        "covered",
        `That point of ${labelOf(window)} is not on screen. Use window focus or move, and take a new screenshot.`,
      );
    if (window && top && top !== window)
      throw new PalpaError("covered", `That point of ${labelOf(window)} is under ${labelOf(top)}. Use window focus first.`);
    return point;
  }

  private async wheelPoint(at: Spot | undefined): Promise<Point | undefined> {
    if (at) return this.pointOf(at);
    const state = await this.desktop.state();
    const window = this.ownWindow(state) ?? state.windows.find(({ focused }) => focused);
    if (!window || (state.pointer && windowAt(state, state.pointer) === window)) return undefined;
    return this.pointOf({ point: centreOf(window.rect), subject: keyOf(window) });
  }

  private async aimKeys(node: UiNode | undefined, signal: AbortSignal): Promise<KeyOptions> {
    if (!node && !this.home) return { signal };
    const state = await this.desktop.state();
    const window = node ? windowOf(state, node) : this.ownWindow(state);
    if (!window) throw new PalpaError("stale", "The program that was opened has no window now. Name another as the target.");
    if (!window.focused || !window.shown)
      await carryOut(this.desktop, { action: "focus", window }, this.request.settings.timeout_ms, signal);
    return { signal, window: window.id };
  }
}

function windowOf({ windows }: DesktopState, node: UiNode): DesktopWindow {
  const window = windows.find((each) => keyOf(each) === node.key);
  if (window) return window;
  if (node.role !== "window") throw new PalpaError("bad_input", "Only a window can be the target of that. List the windows.");
  throw new PalpaError("stale", "That window has gone. List the windows to see what is there.");
}
