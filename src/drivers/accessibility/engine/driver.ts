import { PalpaError } from "../../../core/errors.ts";
import type { Found, ShownText } from "../../../core/model/blind-spots.ts";
import type { LayoutFacts, RowPage, SeenInput, VirtualList, WindowControl, WindowOperation } from "../../../core/model/capabilities.ts";
import type {
  AppLink,
  Capture,
  CaptureRequest,
  Delivery,
  Driver,
  Filter,
  Input,
  Reach,
  Tree,
  TreeRequest,
} from "../../../core/model/driver.ts";
import { BlockedByDialog } from "../../../core/model/driver.ts";
import { has, type Point, type UiNode } from "../../../core/model/node.ts";
import { HORIZON_MS } from "../../../core/model/timers.ts";
import { quote } from "../../../core/text/quoting.ts";
import { pause } from "../../../core/waiting.ts";
import { DOUBLE_CLICK_PIXELS } from "../../../platform/screen/gestures.ts";
import type { ProgramScreen } from "../../../platform/screen/program-screen.ts";
import { isRunning, type Launched } from "../../../system/processes.ts";
import type { Engine } from "./engine.ts";
import { FileDialogPacing } from "./file-dialogs.ts";
import { Finder } from "./finder.ts";
import { frontWindow } from "./focus.ts";
import { deliver } from "./input.ts";
import { areLayered } from "./layers.ts";
import type { Entry } from "./node-tree.ts";
import { windowOf } from "./node-tree.ts";
import { PersonAtProgram } from "./person.ts";
import { blockerOf, reach } from "./reach.ts";
import { virtualLists, visiblePart } from "./scrolling.ts";
import { Sender } from "./sender.ts";
import type { Source } from "./source.ts";
import { View } from "./view.ts";
import { toPixel, WindowMapper } from "./window-mapper.ts";

/** AWT may keep what it has painted from X11 until its next poll, for half a second. Only the agent can make it send that at once. */
const AWT_FLUSH_MS = 550;
const WATCH_MS = 250;

export interface Opened {
  source: Source;
  /** The process that shows the windows, which a launched script may have started in turn. */
  pid: number;
  route: string;
  launched?: Launched;
  connectDesktop(): Promise<ProgramScreen>;
  /** When the next timer of a program at rest is due. One that was set for more than `longestMs` may be left out. */
  nextTimerMs?(longestMs: number): Promise<number | undefined>;
}

/** The driver for every program that is seen through an accessibility tree and worked with real input. */
export class AccessibleDriver implements Driver {
  readonly pid: number;
  readonly route: string;
  readonly launched: boolean;
  readonly doubleClickReach = DOUBLE_CLICK_PIXELS;
  private readonly fileDialogs = new FileDialogPacing(() => this.engine.view.windows().then(() => this.engine.view.fileDialog));
  readonly windowControl: WindowControl = { apply: (operation, signal) => this.arrange(operation, signal) };
  readonly layout: LayoutFacts = {
    visiblePart: ({ key }) => this.engine.view.locate(key).then((found) => found && visiblePart(found.entry)),
    areLayered: (a, b) => areLayered(this.engine.view, a.key, b.key),
  };
  protected readonly engine: Engine;
  private readonly finder: Finder;
  private readonly watch: NodeJS.Timeout | undefined;
  private reached: Entry | undefined;
  private hasNewInput = false;
  /** When the program came to rest after the last input. */
  private restedAt = 0;
  private person: PersonAtProgram | undefined;

  constructor(
    private readonly opened: Opened,
    link: AppLink,
  ) {
    const { source, pid, route, launched } = opened;
    this.pid = pid;
    this.route = route;
    this.launched = launched !== undefined;
    const mapper = new WindowMapper(pid, opened.connectDesktop);
    this.engine = { source, view: new View(source, mapper), mapper, settle: () => this.rest(1000) };
    this.finder = new Finder(source, this.engine.view);
    // Only a child of palpa announces its end.
    if (launched?.pid !== pid) {
      let misses = 0;
      // A script that started it gets one round to tell its exit code first.
      this.watch = setInterval(() => !isRunning(pid) && ++misses === (launched ? 2 : 1) && link.ended({}), WATCH_MS).unref();
    }
  }

  get heardAt(): number {
    return this.engine.source.heardAt;
  }

  abandonLooks(): void {
    this.engine.source.abandonWalks?.();
  }

  windows(): Promise<UiNode[]> {
    return this.engine.view.windows();
  }

  tree(request: TreeRequest): Promise<Tree> {
    return this.engine.view.tree(request);
  }

  async knowsProperty(name: string): Promise<boolean> {
    return ["tooltip", "toolkit_role", "column"].includes(name);
  }

  candidates(filter: Filter): Promise<Found> {
    return this.finder.candidates(filter);
  }

  inspect(key: string): Promise<UiNode | undefined> {
    return this.engine.view.inspect(key);
  }

  rows(node: UiNode, offset: number, limit: number): Promise<RowPage> {
    return this.engine.view.rows(node, offset, limit);
  }

  text(node: UiNode | undefined): Promise<ShownText> {
    return this.engine.view.text(node);
  }

  personInput(capMs: number, bounds: TreeRequest): Promise<SeenInput[]> {
    this.person ??= new PersonAtProgram(this.engine, this.pid);
    return this.person.next(capMs, bounds);
  }

  virtualLists(): Promise<VirtualList[]> {
    return virtualLists(this.engine);
  }

  async reach(node: UiNode, offset?: Point): Promise<Reach | undefined> {
    const reached = await reach(this.engine, node.key, offset);
    this.reached = reached?.entry;
    return reached;
  }

  async input(input: Input, delivery: Delivery): Promise<void> {
    const sender = new Sender(this.engine, delivery, this.reached);
    this.reached = undefined;
    this.hasNewInput = true;
    this.finder.searches.forget();
    await this.fileDialogs.around(input, this.engine.view.fileDialog, () => deliver(sender, input));
  }

  async settle(capMs: number): Promise<boolean> {
    const { nextTimerMs } = this.opened;
    const [deadline, awaitsTimers] = [Date.now() + capMs, this.hasNewInput];
    this.hasNewInput = false;
    const isQuiet = await this.rest(capMs);
    if (awaitsTimers) this.restedAt = Date.now();
    if (!isQuiet || !awaitsTimers || !nextTimerMs) return isQuiet;
    const horizon = Math.min(Date.now() + HORIZON_MS, deadline);
    const leftMs = (): number => Math.max(deadline - Date.now(), capMs / 4);
    for (;;) {
      const dueMs = await nextTimerMs(HORIZON_MS);
      // A timer may have fired just now.
      if (dueMs === undefined || Date.now() + dueMs > horizon) return this.engine.mapper.untilIdle(leftMs());
      await pause(dueMs + 1);
      if (!(await this.rest(leftMs()))) return false;
    }
  }

  async capture({ node, output, region }: CaptureRequest): Promise<Capture> {
    if (output) throw new PalpaError("unsupported", "Only the desktop driver captures a whole output. Leave output out for the window.");
    const { mapper } = this.engine;
    const entry = node ? (await reach(this.engine, node.key))?.entry : await frontWindow(this.engine);
    const whole = entry && !has(entry.node, "hidden") && (visiblePart(entry) ?? (!entry.above && (await mapper.place(entry)).window.rect));
    if (!entry || !whole) throw new PalpaError("hidden", "That is not on the screen, so it has no picture. Show it first.");
    const area = region ? { ...region, x: whole.x + region.x, y: whole.y + region.y } : whole;
    // Raising a window from under its modal dialog would only give the dialog the focus.
    const front = await frontWindow(this.engine);
    await mapper.raise(has(front.node, "modal") ? front : entry);
    const placement = await mapper.place(entry);
    await this.rest(500);
    if (!this.engine.source.inside && windowOf(entry).element.traits.includes("swing"))
      await pause(Math.max(0, this.restedAt + AWT_FLUSH_MS - Date.now()));
    const { origin, scale } = placement;
    const shot = await (await mapper.desktop()).capture({
      ...toPixel(placement, area),
      width: area.width * scale,
      height: area.height * scale,
    });
    const { x, y, width, height } = shot.area;
    const subject = windowOf(entry).element.key;
    return {
      picture: shot.picture,
      area: { x: (x - origin.x) / scale, y: (y - origin.y) / scale, width: width / scale, height: height / scale },
      label: `${entry.node.role} ${quote(entry.node.name)}`,
      subject,
      layout: await this.layoutOf(subject),
    };
  }

  async layoutOf(subject: string): Promise<string> {
    const { entries } = await this.engine.view.look({ hidden: false, along: [] });
    return JSON.stringify(entries.get(subject)?.element.bounds ?? "gone");
  }

  async close(): Promise<void> {
    clearInterval(this.watch);
    this.person?.close();
    await Promise.allSettled([this.opened.source.close(), this.engine.mapper.close()]);
    await this.opened.launched?.stop();
  }

  /** Waits until the program has dealt with all that it was given. */
  private async rest(capMs: number): Promise<boolean> {
    const { mapper, source } = this.engine;
    const deadline = Date.now() + capMs;
    // A blocked handler looks idle from outside, so the UI thread is pinged too. Work that it then starts is waited for again.
    await mapper.untilIdle(capMs);
    if (await mapper.flushLastClick()) await mapper.untilIdle(deadline - Date.now());
    await source.ping();
    return mapper.untilIdle(Math.max(deadline - Date.now(), capMs / 4));
  }

  private async arrange(operation: WindowOperation, signal: AbortSignal): Promise<UiNode | undefined> {
    if (!("window" in operation))
      throw new PalpaError("unsupported", `${operation.action} is for a whole desktop. Open one with driver: desktop.`);
    const { view, mapper } = this.engine;
    const { key } = operation.window;
    const found = await view.locate(key);
    if (!found) throw new PalpaError("stale", "That window has gone. List the windows to see what is there.");
    if (operation.action === "close") {
      const blocker = blockerOf(found.entry, found.nodeTree);
      if (blocker) throw new BlockedByDialog(blocker);
      // A window that asks whether to save has heard. The look fails if the program is ending.
      const asks = async (): Promise<boolean> => {
        const still = await view.locate(key).catch(() => undefined);
        return still !== undefined && blockerOf(still.entry, still.nodeTree) !== undefined;
      };
      return (await mapper.arrange(found.entry, operation, signal, asks)) && { ...found.entry.node, children: undefined };
    }
    const now = await mapper.arrange(found.entry, operation, signal);
    await this.rest(1000);
    const node = (await view.locate(key))?.entry.node;
    const flags = (["minimized", "maximized", "fullscreen"] as const).filter((state) => now?.[state]);
    return node && { ...node, children: undefined, bounds: now?.rect ?? node.bounds, states: [...node.states, ...flags] };
  }
}
