import { chmodSync } from "node:fs";
import { join } from "node:path";
import { unpacked } from "../../../probes/web/protocol.ts";
import { PalpaError } from "../../core/errors.ts";
import type { BlindSpot, Found, ShownText } from "../../core/model/blind-spots.ts";
import { mayBeInRows } from "../../core/model/blind-spots.ts";
import type {
  AccessibilityFinding,
  LayoutFacts,
  ObjectAccess,
  RowPage,
  SeenInput,
  Tracing,
  VirtualList,
  WindowControl,
} from "../../core/model/capabilities.ts";
import type { Delivery } from "../../core/model/driver.ts";
import {
  type AppLink,
  BlockedByDialog,
  type Capture,
  type CaptureRequest,
  type Driver,
  type Filter,
  type Input,
  type NextLook,
  type Reach,
  type Tree,
  type TreeRequest,
} from "../../core/model/driver.ts";
import { ancestorsOf, type Point, type UiNode } from "../../core/model/node.ts";
import { goneError } from "../../platform/page/document.ts";
import { gapsInRows, placeAll, virtualListsOf } from "../../platform/page/nodes.ts";
import { pageObjects } from "../../platform/page/objects.ts";
import type { Settings } from "../../system/settings.ts";
import { audit } from "./audit.ts";
import { copyCode } from "./code-editor.ts";
import { documentIn, hostOf, inspectIn, reachIn, searchIn, textIn, treeIn } from "./frames.ts";
import { nodeOf, send } from "./input.ts";
import type { Lease } from "./launch.ts";
import { layoutFactsOf } from "./layout.ts";
import { NavigationTracker } from "./navigation-tracker.ts";
import { Navigator } from "./navigator.ts";
import type { PageFrame } from "./page-frame.ts";
import { forwardLogs } from "./page-logs.ts";
import { PersonAtBrowser } from "./person.ts";
import { forwardRequests } from "./requests.ts";
import type { Tab } from "./tab.ts";
import { Tabs } from "./tabs.ts";
import { wholeCaptureOf } from "./whole-capture.ts";
import { captureOf, layoutIn, windowControlOf, windowOf } from "./windows.ts";

const elementOf = (node: UiNode | undefined): UiNode | undefined => (node?.role === "window" ? undefined : node);

const BEHIND_DIALOG: BlindSpot = { kind: "unanswered", detail: "the page does not answer while its dialog is open" };

const joined = (all: Found[]): Found => ({
  nodes: all.flatMap(({ nodes }) => nodes),
  blindSpots: all.flatMap(({ blindSpots }) => blindSpots),
});

export class WebDriver implements Driver {
  readonly pid: number | undefined;
  readonly launched: boolean;
  readonly warning: string | undefined;
  readonly browser: Navigator;
  readonly objects: ObjectAccess = pageObjects((node) => documentIn(this.tabOf(node), this.frameOf(this.tabOf(node), node)));
  readonly windowControl: WindowControl;
  readonly tracing: Tracing;
  readonly hasTouch = true;
  readonly tellsErrors = true;
  readonly knowsRevealers = true;
  readonly layout: LayoutFacts = layoutFactsOf(() => this.tabs.active);
  private keyTakenAt = 0;
  private person: PersonAtBrowser | undefined;
  private readonly tabs: Tabs;
  private readonly navigations: NavigationTracker;

  constructor(
    private readonly lease: Lease,
    link: AppLink,
    settings: Settings,
    private readonly readOnly: boolean,
  ) {
    const { context, attached, pid } = lease;
    this.pid = pid;
    this.launched = !attached;
    this.warning = lease.warning;
    this.navigations = new NavigationTracker(link, join(settings.state_dir, "downloads"), settings.open_timeout_ms);
    this.navigations.watchResponses(context);
    forwardRequests(context, link);
    this.tabs = new Tabs(context, link, ({ page }) => {
      forwardLogs(page, link);
      this.navigations.watch(page, () => this.tabs.notifier.notify());
      // Listening keeps the chooser from opening, which a person at the browser would miss.
      if (!attached && !settings.headed)
        page.on("filechooser", () => link.event({ kind: "file_chooser", text: "it is answered by the action upload" }));
    });
    this.browser = new Navigator(lease, this.tabs, settings.open_timeout_ms, () => this.navigations.begin(this.tabs));
    this.windowControl = windowControlOf(this.tabs);
    this.tracing = {
      start: async () => void (await context.tracing.start({ screenshots: true, snapshots: true })),
      async stop(path) {
        await context.tracing.stop({ path });
        if (path) chmodSync(path, 0o600);
      },
    };
  }

  /** A page that waits for its server answers nothing, and is not hung. */
  get heardAt(): number {
    return this.navigations.isWaitingForServer ? Date.now() : this.keyTakenAt;
  }

  knowsProperty(name: string): Promise<boolean> {
    return this.tabs.active.ask(this.tabs.active.main, "knowsProperty", name);
  }

  personInput(capMs: number, bounds: TreeRequest): Promise<SeenInput[]> {
    this.person ??= new PersonAtBrowser(this.tabs);
    return this.person.next(capMs, bounds);
  }

  windows(): Promise<UiNode[]> {
    return Promise.all(this.tabs.all.map((tab) => windowOf(this.tabs, tab)));
  }

  tree(request: TreeRequest): Promise<Tree> {
    const root = elementOf(request.root);
    return this.looking(request.root, async (tab) => {
      try {
        const frame = this.frameOf(tab, root);
        const tree = await treeIn(tab, frame, { ...request, root }, await hostOf(tab, frame));
        if (!frame.host) tab.title = tree.title;
        if (root && tree.nodes[0]) tree.nodes[0].parent = root.parent;
        return { ...tree, title: tab.title, url: tab.page.url() };
      } catch (error) {
        if (!(error instanceof BlockedByDialog)) throw error;
        return { title: tab.title, url: tab.page.url(), nodes: [error.dialog], blockedByDialog: true, blindSpots: [] };
      }
    });
  }

  candidates(filter: Filter): Promise<Found> {
    return this.looking(filter.scope?.[0], async (tab) => {
      const windows = filter.roles?.includes("window") && !filter.scope ? await this.windows() : [];
      try {
        const scope = filter.scope?.some(({ role }) => role === "window") ? undefined : filter.scope;
        if (tab.dialog) throw new BlockedByDialog(tab.dialog.node());
        if (!scope) return joined([{ nodes: windows, blindSpots: [] }, await searchIn(tab, tab.main, { ...filter, scope }, undefined)]);
        const keys = new Set(scope.map(({ key }) => key));
        const outermost = scope.filter((node) => !ancestorsOf(node).some(({ key }) => keys.has(key)));
        const frames = new Set(outermost.flatMap(({ key }) => tab.frameOf(key) ?? []));
        const found = [...frames].map(async (frame) => searchIn(tab, frame, { ...filter, scope: outermost }, await hostOf(tab, frame)));
        return joined(await Promise.all(found));
      } catch (error) {
        const own = error instanceof BlockedByDialog ? [...windows, ...(tab.dialog?.matching(filter) ?? [])] : [];
        const behind: BlindSpot[] = mayBeInRows(filter.roles) && !filter.scope ? [BEHIND_DIALOG] : [];
        return own.length > 0 ? { nodes: own, blindSpots: behind } : Promise.reject(error);
      }
    });
  }

  async inspect(key: string): Promise<UiNode | undefined> {
    const tab = this.tabs.holding(key);
    if (tab?.key === key) return windowOf(this.tabs, tab);
    const frame = tab?.frameOf(key);
    if (!tab || !frame) return tab?.dialog?.nodes().find((node) => node.key === key);
    return inspectIn(tab, frame, key).catch((error: unknown) =>
      frame.isDetached || tab.page.isClosed() ? undefined : Promise.reject(error),
    );
  }

  async reach(node: UiNode, offset?: Point, next?: NextLook): Promise<Reach | undefined> {
    const tab = this.tabs.holding(node.key);
    const frame = tab?.frameOf(node.key);
    if (!tab || !frame) {
      const now = await this.inspect(node.key);
      return now && { node: now, point: offset ?? { x: (now.bounds?.width ?? 0) / 2, y: (now.bounds?.height ?? 0) / 2 } };
    }
    return tab.prefetch.during(next, () => reachIn(tab, frame, node.key, offset));
  }

  async input(input: Input, delivery: Delivery): Promise<void> {
    const node = nodeOf(input);
    const subject = input.kind === "pointer" ? (input.at.subject ?? input.at.node?.key) : "node" in input ? input.node?.key : undefined;
    const tab = (subject && this.tabs.holding(subject)) || this.tabOf(node);
    this.tabs.activate(tab);
    if (tab.dialog) {
      const { dialog } = tab;
      if (await dialog.take(input)) return;
      throw new BlockedByDialog(dialog.node());
    }
    const frame = this.frameOf(tab, node);
    if (input.kind === "expand") {
      const key = await tab.ask(frame, "expander", input.node.key);
      if (!key) throw goneError();
      return this.click(
        { ...input.node, key },
        "The arrow of the branch cannot be clicked. Take a snapshot to see what covers it.",
        delivery,
      );
    }
    this.navigations.begin(this.tabs, frame);
    await send(tab, frame, input, {
      delivery,
      click: () => this.click(node, "The target is no file input, and cannot be clicked. Target css=input[type=file].", delivery),
      onKeyTaken: () => {
        this.keyTakenAt = Date.now();
      },
    });
  }

  settle(capMs: number, next?: NextLook): Promise<boolean> {
    return this.navigations.settle(this.tabs, capMs, next);
  }

  async capture({ node, output, region }: CaptureRequest): Promise<Capture> {
    if (output !== undefined)
      throw new PalpaError("unsupported", "A browser has no outputs. Give a target or a window, or open driver=desktop.");
    const element = elementOf(node);
    const reach = element && (await this.reach(element));
    if (element && !reach) throw goneError();
    return captureOf(this.tabOf(node), reach?.node, region);
  }

  async captureWhole(node: UiNode | undefined): Promise<Capture> {
    const element = elementOf(node);
    const reach = element && (await this.reach(element));
    if (element && !reach) throw goneError();
    return wholeCaptureOf(this.tabOf(node), reach?.node);
  }

  async layoutOf(subject: string): Promise<string> {
    const tab = this.tabs.holding(subject);
    return tab ? layoutIn(await tab.ask(tab.main, "view")) : "closed";
  }

  async rows(node: UiNode, offset: number, limit: number): Promise<RowPage> {
    const tab = this.tabOf(node);
    const frame = tab.frameFor(node);
    const page = await tab.ask(frame, "rows", node.key, offset, limit);
    if (!page) throw goneError();
    const rows = page.rows.map(unpacked);
    placeAll(rows, await hostOf(tab, frame));
    return { ...page, rows, blindSpots: gapsInRows(node, offset, page) };
  }

  text(node: UiNode | undefined): Promise<ShownText> {
    return this.looking(node, async (tab) => {
      const element = elementOf(node);
      const editor = element?.codeEditor && element.value === undefined ? await this.inspect(element.key) : undefined;
      if (editor && editor.value === undefined) return copyCode(tab, tab.frameFor(editor), editor, !this.readOnly);
      const own = tab.dialog?.nodes().find(({ key }) => key === (element?.key ?? key));
      const behind: BlindSpot[] = element ? [] : [BEHIND_DIALOG];
      return own ? { text: own.value ?? own.name, blindSpots: behind } : textIn(tab, this.frameOf(tab, element), element?.key);
    });
  }

  async virtualLists(): Promise<VirtualList[]> {
    const tab = this.tabs.active;
    return (await Promise.all(tab.frames().map((frame) => virtualListsOf(documentIn(tab, frame))))).flat();
  }

  async explainHang(): Promise<string> {
    const awaited = this.navigations.awaitedPage;
    return awaited ? `The page is waiting for the server of ${awaited}.` : "A script of the page may be in a loop.";
  }

  audit(onlyCritical?: boolean): Promise<AccessibilityFinding[]> {
    return audit(this.tabs.active, onlyCritical);
  }

  close(): Promise<void> {
    return this.lease.release();
  }

  private async click(node: UiNode | undefined, refusal: string, delivery: Delivery): Promise<void> {
    const reach = node && (await this.reach(node));
    if (!reach || !("point" in reach)) throw new PalpaError("covered", refusal);
    await this.input({ kind: "pointer", gesture: "click", at: reach, modifiers: [] }, delivery);
  }

  private tabOf(node: UiNode | undefined): Tab {
    return (node && this.tabs.holding(node.key)) ?? this.tabs.active;
  }

  private frameOf(tab: Tab, element: UiNode | undefined): PageFrame {
    return element ? tab.frameFor(element) : tab.main;
  }

  /** A popup may close while it is being looked at, and the look then goes to the tab that is left. */
  private async looking<T>(node: UiNode | undefined, look: (tab: Tab) => Promise<T>): Promise<T> {
    const tab = this.tabOf(node);
    try {
      return await look(tab);
    } catch (error) {
      if (!/has been closed/.test(String(error))) throw error;
      if (this.tabs.all.includes(tab)) await this.tabs.notifier.wait(1000);
      return this.tabs.all.includes(tab) ? Promise.reject(error) : this.looking(node, look);
    }
  }
}
