// Joins the pages of a program's web views to its tree. The toolkit's driver reports each view as a blind spot, and this looks into it.

import { hasCode, PalpaError } from "../../core/errors.ts";
import type { BlindSpot, Found, Look, ShownText } from "../../core/model/blind-spots.ts";
import type { ObjectAccess, RowPage, VirtualList } from "../../core/model/capabilities.ts";
import type {
  Capture,
  CaptureRequest,
  Delivery,
  Driver,
  Filter,
  Input,
  NextLook,
  Reach,
  Tree,
  TreeRequest,
} from "../../core/model/driver.ts";
import { receiverOf } from "../../core/model/driver.ts";
import { flatten, has, type Point, type UiNode } from "../../core/model/node.ts";
import { quote } from "../../core/text/quoting.ts";
import { textFromTree } from "../../core/view/content.ts";
import { TIMED_OUT, within } from "../../core/waiting.ts";
import { goneError } from "./document.ts";
import { EmbeddedPage, silentError, viewKeyOf, type World } from "./embedded-page.ts";
import { pageObjects } from "./objects.ts";
import { type Commit, ViewInput } from "./view-input.ts";

/** What a toolkit has to offer for its web views. */
export interface ViewBridge {
  /** Refuses a view that it cannot enter as `unsupported`, and one whose page has died as `timeout`, with the reason. */
  evaluate(view: UiNode, script: string, world: World): Promise<string>;
  commit?: Commit;
  /** A shorter wait for the program, once the page that took the input has come to rest. */
  settleAfterPage?(capMs: number): Promise<boolean>;
}

/** A page that is stuck, or shows an alert, must not hold up the program around it. */
export const ANSWER_MS = 3000;
export const BRIEF_MS = 150;

const isInPage = (node: UiNode | undefined): node is UiNode => viewKeyOf(node?.key) !== undefined;
const isView = ({ kind, node }: BlindSpot): boolean => kind === "foreign" && node?.role === "document";

/** Stands in for the methods of the toolkit's driver that may cross into a page. */
class WebViews implements Partial<Driver> {
  readonly objects: ObjectAccess;
  /** The pages that the last look at the whole program went into. */
  private shown: EmbeddedPage[] = [];
  /** The page that took the last input, and so has the keys. */
  private touched: EmbeddedPage | undefined;
  /** The keys of the views that have left a script unanswered. */
  private readonly overdue = new Set<string>();

  constructor(
    private readonly toolkit: Driver,
    private readonly bridge: ViewBridge,
  ) {
    const inPage = pageObjects((node) => this.livePageHolding(node?.key));
    const either =
      (name: string) =>
      (node: UiNode | undefined, ...args: unknown[]) => {
        const method = Reflect.get((isInPage(node) ? inPage : toolkit.objects) ?? {}, name);
        return (
          method?.(node, ...args) ?? Promise.reject(new PalpaError("unsupported", `This element has no ${name} that palpa can reach.`))
        );
      };
    this.objects = Object.fromEntries(Object.keys({ ...inPage, ...toolkit.objects }).map((name) => [name, either(name)]));
    this.objects.passwords = async (node) => (isInPage(node) && inPage.passwords?.(node)) || [];
  }

  async tree(request: TreeRequest): Promise<Tree> {
    const { root } = request;
    const tree = await (isInPage(root) ? await this.livePageHolding(root.key) : this.toolkit).tree(request);
    if (isInPage(root)) for (const top of tree.nodes) top.parent = root.parent;
    if (!root) this.shown = [];
    const blindSpots = await this.enter(tree.blindSpots, async (page) => {
      const inner = await page.tree({ ...request, root: undefined });
      const view = flatten(tree.nodes).find(({ key }) => key === page.view.key);
      if (view)
        Object.assign(view, { children: inner.nodes, cut: inner.cut || undefined, props: inner.title ? { title: inner.title } : {} });
      if (!root) this.shown.push(page);
      Object.assign(tree, { cut: tree.cut || inner.cut, selection: inner.selection || tree.selection });
      return inner;
    });
    return { ...tree, blindSpots };
  }

  async candidates(filter: Filter): Promise<Found> {
    const { css, scope } = filter;
    const outside = scope?.filter((node) => !isInPage(node));
    const own =
      scope?.length && outside?.length === 0
        ? { nodes: [], blindSpots: [] }
        : await this.toolkit.candidates({ ...filter, scope: outside, css: undefined });
    // A search within a view does not report that view.
    const met = new Set(own.blindSpots.map(({ node }) => node?.key));
    const around = (scope ?? []).filter(({ key, role }) => role === "document" && !met.has(key));
    const spots = [...own.blindSpots, ...around.map((node): BlindSpot => ({ kind: "foreign", node }))];
    const inPages = (scope ?? []).filter((node) => isInPage(node) && !around.includes(node));
    if (css !== undefined && inPages.length === 0 && !spots.some(isView)) return this.toolkit.candidates(filter);
    const nodes = css === undefined ? [...own.nodes] : [];
    const search = async (page: EmbeddedPage, part?: UiNode[]): Promise<Look> => {
      const inner = await page.candidates({ ...filter, scope: part });
      nodes.push(...inner.nodes);
      return inner;
    };
    for (const viewKey of new Set(inPages.map(({ key }) => viewKeyOf(key)))) {
      const part = inPages.filter(({ key }) => viewKeyOf(key) === viewKey);
      const page = await this.pageHolding(part[0]?.key);
      if (page) spots.push(...(await search(page, part)).blindSpots);
    }
    const blindSpots = await this.enter(spots, search);
    return { nodes: [...new Map(nodes.map((node) => [node.key, node])).values()], blindSpots };
  }

  async text(node: UiNode | undefined, purpose: "read" | "match"): Promise<ShownText> {
    const { toolkit } = this;
    const own = await (isInPage(node)
      ? (await this.livePageHolding(node.key)).text(node)
      : (toolkit.text?.(node, purpose) ?? textFromTree(toolkit, node)));
    const [texts, restyled] = [[own.text], [own.restyled]];
    const blindSpots = await this.enter(own.blindSpots, async (page) => {
      const inner = await page.text(undefined);
      texts.push(inner.text);
      restyled.push(inner.restyled);
      return inner;
    });
    return {
      text: texts.length > 1 ? texts.filter(Boolean).join("\n") : own.text,
      restyled: restyled.filter(Boolean).join("\n"),
      blindSpots,
    };
  }

  async inspect(key: string): Promise<UiNode | undefined> {
    return (viewKeyOf(key) ? await this.pageHolding(key) : this.toolkit)?.inspect(key);
  }

  async reach(node: UiNode, offset?: Point, next?: NextLook): Promise<Reach | undefined> {
    if (!viewKeyOf(node.key)) return this.toolkit.reach(node, offset, next);
    const page = await this.pageHolding(node.key);
    const inner = await page?.reach(node, offset);
    if (!page || !inner || !("point" in inner)) return inner;
    const outer = await this.reach(page.view, inner.point);
    const hasMoved = JSON.stringify(outer?.node.bounds) !== JSON.stringify(page.view.bounds);
    return outer && { ...outer, node: (hasMoved && (await this.inspect(node.key))) || inner.node };
  }

  async input(input: Input, delivery: Delivery): Promise<void> {
    const { toolkit, bridge } = this;
    const node = receiverOf(input);
    if (node) this.touched = viewKeyOf(node.key) ? await this.livePageHolding(node.key) : undefined;
    if (!this.touched || this.overdue.has(this.touched.outermostView.key)) return toolkit.input(input, delivery);
    const whole = { reach: this.reach.bind(this), input: toolkit.input.bind(toolkit) };
    const sender = new ViewInput(this.touched, whole, bridge.commit, delivery);
    if (node) return sender.deliver(input, node);
    return (await this.inspect(this.touched.view.key)) ? sender.send(input) : toolkit.input(input, delivery);
  }

  async settle(capMs: number, next?: NextLook): Promise<boolean> {
    // A view that has gone or shows a dialog has nothing to wait for, and the next look tells of that.
    const pages = (this.touched ? [this.touched] : this.shown).map((page) =>
      page.ask("settle", capMs).then(
        ({ quiet }) => quiet,
        () => true,
      ),
    );
    const { settleAfterPage } = this.bridge;
    const program =
      this.touched && settleAfterPage ? Promise.all(pages).then(() => settleAfterPage(capMs)) : this.toolkit.settle(capMs, next);
    return (await Promise.all([program, ...pages])).every(Boolean);
  }

  async capture(request: CaptureRequest): Promise<Capture> {
    const { node, region } = request;
    if (!isInPage(node)) return this.toolkit.capture(request);
    const { x = 0, y = 0, width = 0, height = 0 } = (await this.reach(node))?.node.bounds ?? {};
    const page = await this.livePageHolding(node.key);
    await page.ask("drawn");
    const view = page.outermostView;
    const corner = { x: x - (view.bounds?.x ?? 0) + (region?.x ?? 0), y: y - (view.bounds?.y ?? 0) + (region?.y ?? 0) };
    const capture = await this.toolkit.capture({ node: view, region: { width, height, ...region, ...corner } });
    return { ...capture, label: `${node.role} ${quote(node.name)}` };
  }

  async rows(node: UiNode, offset: number, limit: number): Promise<RowPage> {
    const page = viewKeyOf(node.key) ? await this.livePageHolding(node.key) : this.toolkit;
    return page.rows?.(node, offset, limit) ?? Promise.reject(goneError());
  }

  async virtualLists(): Promise<VirtualList[]> {
    const lists = (await this.toolkit.virtualLists?.()) ?? [];
    const { blindSpots } = await this.toolkit.candidates({ roles: ["document"], words: [], hidden: false, props: [], limit: 100 });
    await this.enter(blindSpots, async (page) => {
      lists.push(...(await page.virtualLists()));
      return page.candidates({ roles: ["document"], words: [], hidden: false, props: [], limit: 100 });
    });
    return lists;
  }

  /** The page that holds a node, if its view is still there. */
  private async pageHolding(key: string | undefined): Promise<EmbeddedPage | undefined> {
    const view = await this.inspect(viewKeyOf(key) ?? "");
    return view && this.pageIn(view);
  }

  private async livePageHolding(key: string | undefined): Promise<EmbeddedPage> {
    return (await this.pageHolding(key)) ?? Promise.reject(goneError());
  }

  private async pageIn(view: UiNode): Promise<EmbeddedPage> {
    if (viewKeyOf(view.key)) return (await this.livePageHolding(view.key)).pageInFrame(view);
    return new EmbeddedPage(view, (script, world) => this.evaluate(view, script, world));
  }

  private async evaluate(view: UiNode, script: string, world: World): Promise<string> {
    if (this.overdue.has(view.key)) {
      // A page whose process has ended never answers the overdue script, so a new one asks whether it is back.
      const greeted = this.bridge.evaluate(view, '""', world).then(() => this.overdue.delete(view.key));
      if ((await within(BRIEF_MS, greeted)) === TIMED_OUT) throw silentError();
    }
    const running = this.bridge.evaluate(view, script, world);
    for (const deadline = Date.now() + ANSWER_MS; Date.now() < deadline; ) {
      const answer = await within(BRIEF_MS, running);
      if (answer !== TIMED_OUT) return answer;
      if ((await this.toolkit.windows()).some((window) => has(window, "modal"))) break;
    }
    const forget = (): boolean => this.overdue.delete(view.key);
    this.overdue.add(view.key);
    running.then(forget, forget);
    throw silentError();
  }

  /** The blind spots that are left once each view, and each frame in it, has been looked into. */
  private async enter(spots: BlindSpot[], look: (page: EmbeddedPage) => Promise<Look>): Promise<BlindSpot[]> {
    const left: BlindSpot[] = [];
    for (const spot of spots) {
      const { node } = spot;
      try {
        left.push(...(node && isView(spot) ? await this.enter((await look(await this.pageIn(node))).blindSpots, look) : [spot]));
      } catch (error) {
        if (!hasCode(error, "unsupported", "stale", "timeout")) throw error;
        const detail = `a web view${node?.name ? ` ${quote(node.name)}` : ""} cannot be read (${error.message.split(/\.( |$)/)[0]})`;
        if (node && !has(node, "hidden")) left.push({ kind: error.code === "unsupported" ? "foreign" : "unanswered", node, detail });
      }
    }
    return left;
  }
}

/** The toolkit's driver, with the pages of its web views as a part of its tree. */
export function withWebViews<Toolkit extends Driver>(toolkit: Toolkit, bridge: ViewBridge): Toolkit {
  const views = new WebViews(toolkit, bridge);
  const own: (keyof Driver)[] = [
    "objects",
    "tree",
    "candidates",
    "text",
    "inspect",
    "reach",
    "input",
    "settle",
    "capture",
    "rows",
    "virtualLists",
  ];
  return new Proxy(toolkit, {
    get(_, name) {
      const owner = own.includes(name as keyof Driver) ? views : toolkit;
      const value: unknown = Reflect.get(owner, name);
      return typeof value === "function" ? value.bind(owner) : value;
    },
  });
}
