// An accessibility interface tells nothing of input. So that comes from the desktop, and is paired with the last look that ended before it.
import { PalpaError } from "../../../core/errors.ts";
import type { RawInput, SeenInput } from "../../../core/model/capabilities.ts";
import type { TreeRequest } from "../../../core/model/driver.ts";
import { flatten, type UiNode } from "../../../core/model/node.ts";
import { Notifier } from "../../../core/waiting.ts";
import type { InputWatch } from "../../../platform/screen/x11/raw-input.ts";
import type { Engine } from "./engine.ts";
import { toPixel } from "./window-mapper.ts";

const LOOK_EVERY_MS = 30;

export class PersonAtProgram {
  private readonly arrived: { input: Promise<RawInput | undefined>; nodes: UiNode[] | undefined }[] = [];
  /** When the last look that has ended began, and when the last click came. */
  private readonly times = { look: 0, click: 0 };
  private readonly notifier = new Notifier();
  private nodes: UiNode[] = [];
  private watch: InputWatch | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly pid: number,
  ) {}

  async next(capMs: number, bounds: TreeRequest): Promise<SeenInput[]> {
    const deadline = Date.now() + capMs;
    do {
      if (this.arrived.length > 0 && this.arrived.every(({ nodes }) => nodes)) break;
      const startedAt = Date.now();
      this.nodes = await this.look(bounds);
      this.times.look = startedAt;
      for (const each of this.arrived) each.nodes ??= this.nodes;
      this.watch ??= await this.start();
      if (this.arrived.length === 0) await this.notifier.wait(LOOK_EVERY_MS);
    } while (Date.now() < deadline || this.arrived.some(({ nodes }) => !nodes));
    const events = this.arrived
      .splice(0)
      .map(async ({ input, nodes = this.nodes }) => [await input].flatMap((each) => (each ? { ...each, nodes } : [])));
    return (await Promise.all(events)).flat();
  }

  close(): void {
    this.watch?.close();
  }

  private async start(): Promise<InputWatch> {
    const { watchInput } = await this.engine.mapper.desktop();
    if (!watchInput) throw new PalpaError("unsupported", "Input to this program can be recorded only on X11 or XWayland.");
    return watchInput(this.pid, (input) => {
      // A look from before the last click may show another screen. The one that is under way is then nearer the truth.
      this.arrived.push({ input, nodes: this.times.look > this.times.click ? this.nodes : undefined });
      void input.then((each) => each?.kind === "pointer" && Object.assign(this.times, { click: Date.now() }));
      this.notifier.notify();
    });
  }

  /** The tree, with bounds in the desktop's pixels. */
  private async look(bounds: TreeRequest): Promise<UiNode[]> {
    const { view, mapper } = this.engine;
    const { nodes } = await view.tree(bounds);
    const windows = await view.look({ hidden: false, along: [] });
    const placed = new Set<UiNode>();
    // GTK 4 gives each menu coordinates of its own.
    for (const top of [
      ...flatten(nodes)
        .filter(({ role }) => role === "menu")
        .reverse(),
      ...nodes,
    ]) {
      const entry = windows.entries.get(top.key) ?? (await view.locate(top.key))?.entry;
      // What the desktop does not list cannot be pointed at.
      const placement = entry && (await mapper.place(entry).catch(() => undefined));
      for (const node of flatten([top]).filter((each) => !placed.has(each))) {
        const { bounds: own } = node;
        node.bounds = own &&
          placement && { ...toPixel(placement, own), width: own.width * placement.scale, height: own.height * placement.scale };
        placed.add(node);
      }
    }
    return nodes;
  }
}
