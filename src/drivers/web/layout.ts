import type { LayoutFacts } from "../../core/model/capabilities.ts";
import type { UiNode } from "../../core/model/node.ts";
import { linked } from "../../platform/page/nodes.ts";
import type { Tab } from "./tab.ts";

export function layoutFactsOf(activeTab: () => Tab): LayoutFacts {
  const nodesOf = async (method: "clippedText" | "cutByWindow"): Promise<UiNode[]> =>
    linked(await activeTab().ask(activeTab().main, method), undefined);
  return {
    clippedText: () => nodesOf("clippedText"),
    cutByWindow: () => nodesOf("cutByWindow"),
    visiblePart: (node) => activeTab().ask(activeTab().frameFor(node), "visiblePart", node.key),
    areLayered: (a, b) => activeTab().ask(activeTab().frameFor(a), "areLayered", a.key, b.key),
  };
}
