// A page in a web view of another toolkit, or in a frame of such a page.

import { type PageNode, unpacked } from "../../../probes/web/protocol.ts";
import { hasCode, PalpaError } from "../../core/errors.ts";
import type { BlindSpot, Found, ShownText } from "../../core/model/blind-spots.ts";
import type { RowPage, VirtualList } from "../../core/model/capabilities.ts";
import type { Filter, Reach, Tree, TreeRequest } from "../../core/model/driver.ts";
import type { Point, UiNode } from "../../core/model/node.ts";
import { pause } from "../../core/waiting.ts";
import { type Answer, type Api, goneError, type PageDocument } from "./document.ts";
import { blindSpotsIn, gapsInRows, linked, placeAll, virtualListsOf } from "./nodes.ts";
import { HOOKS, hooksSource, PROBE, probeSource } from "./scripts.ts";

/** The probe's world is closed to the page, where the engine has worlds. */
export type World = "probe" | "page";
/** Gives a script's value as a string, which is empty if the document went meanwhile. It need not wait for a promise. */
export type Evaluate = (script: string, world: World) => Promise<string>;

const SEPARATOR = " in ";
const ANSWERS = '(window[Symbol.for("palpa answers")] = window[Symbol.for("palpa answers")] || {})';
const [PENDING, NO_PROBE, CLOSED] = ["pending", "none", "closed"];
const POLL_MS = 3;
/** How often a question is put again because the document was replaced. */
const MOST_DOCUMENTS = 20;

/** The key of the view or frame that shows a page's node, and nothing for any other node. */
export const viewKeyOf = (key: string | undefined): string | undefined => key?.split(SEPARATOR).slice(1).join(SEPARATOR) || undefined;
export const pageKeyOf = (key: string): string => key.split(SEPARATOR)[0] ?? key;

const framesIn = (nodes: PageNode[]): BlindSpot[] =>
  nodes.filter(({ frameOrigin }) => frameOrigin).map((node) => ({ kind: "foreign", node }));

export const silentError = (): PalpaError =>
  new PalpaError("timeout", "The page in the web view does not answer. Answer its dialog, or wait for it.");

let questions = 0;

export class EmbeddedPage implements PageDocument {
  private pageWidth = 0;

  constructor(
    readonly view: PageNode,
    private readonly evaluate: Evaluate,
    /** The page that has this one in a frame. */
    private readonly outer?: EmbeddedPage,
  ) {}

  /** The toolkit's own view. */
  get outermostView(): UiNode {
    return this.outer?.outermostView ?? this.view;
  }

  /** A script reaches a frame only through the page around it, and so only one of the same origin. */
  pageInFrame(frame: PageNode): EmbeddedPage {
    const evaluate: Evaluate = async (script, world) => {
      const inner = `${world === "probe" ? PROBE : HOOKS}.elementAt(${JSON.stringify(this.keyOf(frame))}).contentWindow`;
      const guarded = `(() => { try { ${inner}.eval("0") } catch (_) { return "${CLOSED}" } return ${inner}.eval(${JSON.stringify(script)}) })()`;
      const answer = await this.evaluate(guarded, world);
      if (answer === CLOSED) throw new PalpaError("unsupported", "It is a frame of another origin, or one that allows no script.");
      return answer;
    };
    return new EmbeddedPage(frame, evaluate, this);
  }

  keyOf({ key }: UiNode): string {
    return pageKeyOf(key);
  }

  isInterruption(error: unknown): boolean {
    return hasCode(error, "timeout", "stale");
  }

  async ask<Method extends keyof Api>(method: Method, ...args: Parameters<Api[Method]>): Promise<Answer<Method>> {
    const asking = `${PROBE}.ask("${method}", ${JSON.stringify(args)})`;
    const question = `((got, tell) => (got.then ? got.then(tell) : tell(got)))(${asking}, (text) => innerWidth + " " + text)`;
    for (let documents = 0; documents < MOST_DOCUMENTS; documents++) {
      const answer = await this.resolve(question, PROBE, "probe");
      if (answer === undefined) {
        await this.evaluate(`${probeSource()};${PROBE}.ask("noteLateArrival", [])`, "probe");
        await this.evaluate(`${hooksSource()};"done"`, "page");
        continue;
      }
      this.pageWidth = Number.parseFloat(answer);
      const { value, error } = JSON.parse(answer.slice(answer.indexOf(" ")));
      if (error) throw new PalpaError(/SyntaxError/.test(error) ? "bad_input" : "internal", `In the web view: ${error}`);
      return value;
    }
    throw silentError();
  }

  async evaluateInPage(source: string): Promise<string> {
    const answer = await this.resolve(`(${source}).then((text) => "+" + text, (error) => "-" + error)`, HOOKS, "page");
    if (answer === undefined) throw goneError();
    if (answer.startsWith("-")) throw new Error(answer.slice(1));
    return answer.slice(1);
  }

  async tree({ root, ...bounds }: TreeRequest): Promise<Tree> {
    const tree = await this.ask("tree", bounds, root && this.keyOf(root));
    return { ...tree, blindSpots: framesIn(this.adopt(placeAll(tree.nodes, this.host))) };
  }

  async candidates({ scope, ...filter }: Filter): Promise<Found> {
    const found = await this.ask("search", { ...filter, scope: scope?.map((node) => this.keyOf(node)) });
    const hits = linked({ ...found, nodes: this.adopt(found.nodes) }, this.host);
    return { nodes: hits.filter(({ searchOnly }) => !searchOnly), blindSpots: [...blindSpotsIn(found), ...framesIn(hits)] };
  }

  async inspect(key: string): Promise<PageNode | undefined> {
    const found = await this.ask("inspect", pageKeyOf(key));
    return linked({ ...found, nodes: this.adopt(found.nodes) }, this.host)[0];
  }

  async text(node: UiNode | undefined): Promise<ShownText> {
    if (node?.codeEditor && node.value === undefined)
      return { text: "", blindSpots: [{ kind: "untold", node, detail: "the editor does not hand out its text" }] };
    const { text, restyled, lists } = await this.ask("text", node && this.keyOf(node));
    const pieces = text.split("\0");
    const frames = await Promise.all(pieces.filter((_, at) => at % 2 === 1).map((key) => this.inspect(key)));
    return {
      text: pieces.filter((_, at) => at % 2 === 0).join("\n"),
      restyled,
      blindSpots: [...blindSpotsIn({ ...lists, nodes: this.adopt(lists.nodes) }), ...framesIn(frames.filter((each) => each !== undefined))],
    };
  }

  /** Its point is from the view's corner, for the view to test in turn. */
  async reach(node: UiNode, offset: Point | undefined): Promise<Reach | undefined> {
    const reached = await this.ask("reach", this.keyOf(node), offset);
    const [now, obstacle] = [reached?.found, reached?.blockedBy ?? reached?.coveredBy].map(
      (found) => found && linked({ ...found, nodes: this.adopt(found.nodes) }, this.host)[0],
    );
    if (!reached || !now) return undefined;
    if (!reached.point) return reached.blockedBy ? { node: now, blockedBy: obstacle ?? now } : { node: now, coveredBy: obstacle ?? now };
    const { inset, scale } = this.view.frameBox ?? { inset: { x: 0, y: 0 }, scale: this.zoom };
    return { node: now, point: { x: Math.round(inset.x + reached.point.x * scale.x), y: Math.round(inset.y + reached.point.y * scale.y) } };
  }

  async rows(node: UiNode, offset: number, limit: number): Promise<RowPage> {
    const page = await this.ask("rows", this.keyOf(node), offset, limit);
    if (!page) throw goneError();
    const rows = this.adopt(placeAll(page.rows.map(unpacked), this.host)).filter(({ parent }) => !parent);
    return { ...page, rows, blindSpots: gapsInRows(node, offset, page) };
  }

  virtualLists(): Promise<VirtualList[]> {
    return virtualListsOf(this);
  }

  /** The string that an expression gives or promises, or nothing if the document lacks `needed`. A view cannot wait for a promise, so that is polled. */
  private async resolve(expression: string, needed: string, world: World): Promise<string | undefined> {
    const slot = `${ANSWERS}["${process.pid} ${++questions}"]`;
    const collect = `((text) => (text !== "${PENDING}" && delete ${slot}, text || "${NO_PROBE}"))(${slot})`;
    let answer = await this.evaluate(
      `${needed} ? ((got) => got.then ? (got.then((text) => { ${slot} = text }), ${slot} = "${PENDING}") : got)(${expression}) : "${NO_PROBE}"`,
      world,
    );
    for (let polls = 0; answer === PENDING; polls++) {
      if (polls > 0) await pause(POLL_MS);
      answer = await this.evaluate(collect, world);
    }
    return answer === NO_PROBE || answer === "" ? undefined : answer;
  }

  private get zoom(): Point {
    const { bounds } = this.view;
    const measured = this.pageWidth && bounds ? bounds.width / this.pageWidth : 1;
    // The page gives its width in whole pixels.
    const zoom = Math.abs(measured - 1) < 0.005 ? 1 : measured;
    return { x: zoom, y: zoom };
  }

  private get host(): PageNode {
    return this.outer ? this.view : { ...this.view, frameOrigin: this.view.bounds, frameScale: this.zoom };
  }

  private adopt(nodes: PageNode[]): PageNode[] {
    for (const node of nodes) {
      node.key += `${SEPARATOR}${this.view.key}`;
      node.popup &&= `${node.popup}${SEPARATOR}${this.view.key}`;
    }
    return nodes;
  }
}
