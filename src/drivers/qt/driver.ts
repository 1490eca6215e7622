import { dirname } from "node:path";
import * as z from "zod";
import { PalpaError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import type { Found } from "../../core/model/blind-spots.ts";
import type {
  Clipboard,
  LayoutFacts,
  ObjectAccess,
  RowPage,
  SeenInput,
  VirtualList,
  WindowControl,
} from "../../core/model/capabilities.ts";
import type { Capture, CaptureRequest, Delivery, Driver, Filter, Input, Reach, Tree, TreeRequest } from "../../core/model/driver.ts";
import type { Point, UiNode } from "../../core/model/node.ts";
import { withWebViews } from "../../platform/page/web-views.ts";
import type { ProbeConnection } from "./connection.ts";
import { deliver } from "./input.ts";
import { clippedText } from "./layout.ts";
import { rowsOf, virtualListsAmong } from "./lists.ts";
import { objectAccess } from "./objects.ts";
import { viewBridge } from "./web-views.ts";
import { windowControl } from "./window-control.ts";
import { findArguments, found, type Greeting, listing, personInput, point, rect, tree } from "./wire.ts";

const reach = z.object({ point, blocked: z.boolean(), found: listing }).nullable();
const capture = z.object({ width: z.number(), height: z.number(), area: rect, subject: z.string(), rgb: z.string() });

const layoutOf = (window: UiNode | undefined): string => JSON.stringify(window?.bounds ?? "gone");

export class QtDriver implements Driver {
  readonly pid: number | undefined;
  readonly route: string;
  readonly hasTouch = true;
  readonly tellsErrors = true;
  readonly launched: boolean;
  readonly objects: ObjectAccess;
  readonly windowControl: WindowControl;
  readonly clipboard: Clipboard;
  readonly layout: LayoutFacts = {
    clippedText: () => clippedText(this),
    visiblePart: async ({ key }) => (await this.probe.ask("visible", { key }, rect.nullable())) ?? undefined,
  };

  /** `stop` ends a program that palpa launched. */
  constructor(
    private readonly probe: ProbeConnection,
    greeting: Omit<Greeting, "pid"> & { pid?: number },
    cwd: string,
    private readonly stop?: () => Promise<void>,
  ) {
    this.pid = greeting.pid;
    this.route = `${greeting.route}, Qt ${greeting.qt} on ${greeting.platform}`;
    this.launched = stop !== undefined;
    this.objects = objectAccess(probe, [dirname(greeting.program), cwd]);
    this.windowControl = windowControl(probe, this, greeting.platform);
    this.clipboard = {
      read: (selection) => probe.ask("clipboard", { primary: selection === "primary" }, z.string()),
      write: (selection, text) => probe.tell("clipboard", { primary: selection === "primary", text }),
    };
  }

  /** This driver, with the pages of the program's web views in its tree. */
  withPages(): Driver {
    return withWebViews(this, viewBridge(this.probe));
  }

  personInput(capMs: number, bounds: TreeRequest): Promise<SeenInput[]> {
    return this.probe.ask("person", { ...bounds, capMs }, personInput);
  }

  windows(): Promise<UiNode[]> {
    return this.probe.ask("windows", {}, listing);
  }

  async tree({ root, ...bounds }: TreeRequest): Promise<Tree> {
    const seen = await this.probe.ask("tree", { ...bounds, key: root?.key }, tree);
    for (const top of seen.nodes) top.parent = root?.parent;
    return seen;
  }

  async candidates(filter: Filter): Promise<Found> {
    if (filter.css !== undefined)
      throw new PalpaError("unsupported", "css= is for web pages. Use id= for an objectName or a QML id, and class= for a type.");
    return this.probe.ask("find", findArguments(filter), found);
  }

  async inspect(key: string): Promise<UiNode | undefined> {
    return (await this.probe.ask("inspect", { keys: [key] }, listing))[0];
  }

  async reach({ key }: UiNode, offset?: Point): Promise<Reach | undefined> {
    const answer = await this.probe.ask("reach", { key, offset }, reach);
    const [node, obstacle] = answer?.found ?? [];
    if (!answer || !node) return undefined;
    if (!obstacle) return { node, point: answer.point };
    return answer.blocked ? { node, blockedBy: obstacle } : { node, coveredBy: obstacle };
  }

  input(input: Input, delivery: Delivery): Promise<void> {
    return deliver(input, delivery, async (method, args) => {
      await this.probe.tell(method, args);
      this.probe.tookInputAt = Date.now();
    });
  }

  get heardAt(): number {
    return this.probe.tookInputAt;
  }

  settle(capMs: number): Promise<boolean> {
    return this.probe.ask("settle", { capMs }, z.boolean());
  }

  async capture({ node, output, region }: CaptureRequest): Promise<Capture> {
    if (output !== undefined)
      throw new PalpaError("unsupported", "The qt driver captures windows and elements. For a whole output, open driver=desktop.");
    const { width, height, area, subject, rgb } = await this.probe.ask("capture", { key: node?.key, region }, capture);
    const window = await this.inspect(subject);
    const shown = node ?? window;
    const label = `${shown?.role ?? "window"} ${JSON.stringify(shown?.name ?? "")}`;
    return { picture: { format: "rgb", data: Buffer.from(rgb, "base64"), width, height }, area, subject, label, layout: layoutOf(window) };
  }

  async layoutOf(subject: string): Promise<string> {
    return layoutOf(await this.inspect(subject));
  }

  rows(node: UiNode, offset: number, limit: number): Promise<RowPage> {
    return rowsOf(this.probe, node, offset, limit);
  }

  async virtualLists(): Promise<VirtualList[]> {
    const roles = ["list", "listbox", "table", "tree"];
    return virtualListsAmong(
      this.probe,
      (await this.candidates({ roles, words: [], hidden: false, props: [], limit: LIMITS.candidates })).nodes,
    );
  }

  emitted(node: UiNode | undefined, name: string): Promise<boolean> {
    return this.probe.ask("emitted", { key: node?.key, name }, z.boolean());
  }

  async close(): Promise<void> {
    this.probe.close();
    await this.stop?.();
  }
}
