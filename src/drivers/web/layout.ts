import type { LayoutFacts } from "../../core/model/capabilities.ts";
import type { UiNode } from "../../core/model/node.ts";
import type { Tab } from "./tab.ts";

export function layoutFactsOf(activeTab: () => Tab): LayoutFacts {
  const nodesOf = async (method: "clippedText" | "cutByWindow"): Promise<UiNode[]> => {
    const { nodes, hits } = await activeTab().ask(activeTab().main, method);
    for (const node of nodes) node.parent = nodes[node.up ?? -1];
    return hits.flatMap((index) => nodes[index] ?? []);
  };
  return {
    clippedText: () => nodesOf("clippedText"),
    cutByWindow: () => nodesOf("cutByWindow"),
    areLayered: (a, b) => activeTab().ask(activeTab().frameFor(a), "areLayered", a.key, b.key),
  };
}
