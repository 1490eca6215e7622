// The app as it was when a person's input arrived. By the time palpa hears of that, the live app has moved on.

import { App, AppRecord } from "../call/app.ts";
import { AppContext } from "../call/app-context.ts";
import type { RawInput } from "../model/capabilities.ts";
import type { Driver, Filter } from "../model/driver.ts";
import { ancestorsOf, flatten, has, isControl, isGridLine, type UiNode } from "../model/node.ts";
import { contains } from "../model/rectangles.ts";
import { stableSelector } from "../selector/stable-selector.ts";

export class PastScreen {
  readonly nodes: UiNode[];

  constructor(
    private readonly ctx: AppContext,
    roots: UiNode[],
  ) {
    this.nodes = flatten(roots);
  }

  get focused(): UiNode | undefined {
    return this.nodes.findLast((node) => has(node, "focused"));
  }

  /** The innermost node under the pointer. An open menu or list, and then a modal dialog, lies over the rest. */
  under({ point, keys }: RawInput): UiNode | undefined {
    const told = keys && this.nodes.findLast(({ key }) => keys.includes(key));
    const hits = this.nodes.filter(({ bounds }) => point && bounds && contains(bounds, point));
    const layers: ((node: UiNode) => boolean)[] = [
      ({ role }) => role === "menu" || role === "option",
      (node) => has(node, "modal"),
      (node) => has(node, "active"),
    ];
    const layer =
      layers.map((test) => hits.filter((node) => [node, ...ancestorsOf(node)].some(test))).find(({ length }) => length > 0) ?? hits;
    // An empty container may lie over what it does not hide.
    return told || (layer.findLast((node) => isControl(node) || node.role === "text") ?? layer.at(-1));
  }

  /** What a click there works. */
  controlUnder(input: RawInput): UiNode | undefined {
    const node = this.under(input);
    if (node && isGridLine(node)) return node;
    const labelled = node && has(node, "label") ? this.nodes.find((each) => isControl(each) && each.name === node.name) : undefined;
    return labelled ?? (node && ([node, ...ancestorsOf(node)].find(isControl) ?? node));
  }

  async selectorOf(node: UiNode): Promise<string> {
    const candidates = async ({ scope }: Filter): ReturnType<Driver["candidates"]> => ({
      nodes: this.nodes.filter((each) => !scope || ancestorsOf(each).some((above) => scope.some(({ key }) => key === above.key))),
      blindSpots: [],
    });
    const { app, call } = this.ctx;
    // Choosing a selector only searches.
    const frozen = new App(app.name, app.kind, { candidates } as Driver, new AppRecord());
    return (await stableSelector(new AppContext(frozen, call), node)).selector;
  }
}
