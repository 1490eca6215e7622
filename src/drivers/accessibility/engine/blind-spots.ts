import type { BlindSpot } from "../../../core/model/blind-spots.ts";
import { has } from "../../../core/model/node.ts";
import { quote } from "../../../core/text/quoting.ts";
import { type Entry, isInside, type NodeTree, windowOf } from "./node-tree.ts";
import { CHILD_LIMIT } from "./source.ts";

/** Components that show another toolkit's content, and tell nothing of it. */
const FOREIGN = /^(WebView|JFXPanel|SwingNode|GtkSocket|WebKitWebView)$/;

function blindSpotOf(entry: Entry): BlindSpot[] {
  const { element, node } = entry;
  if (!element.children?.length && FOREIGN.test(element.class ?? "")) return [{ kind: "foreign", node }];
  if (!element.cut) return [];
  if (windowOf(entry).element.traits.includes("relative")) return [{ kind: "unrendered", node }];
  return [{ kind: "capped", node, detail: `only the first ${CHILD_LIMIT} children of ${node.role} ${quote(node.name)} could be read` }];
}

/** What a walk did not see under these keys, or in the whole program. */
export function blindSpotsIn({ entries }: NodeTree, scope: Set<string> | undefined, hidden = false): BlindSpot[] {
  const counts = ({ node }: Entry): boolean => (hidden || !has(node, "hidden")) && (!scope || scope.has(node.key) || isInside(node, scope));
  return [...entries.values()].filter((entry) => (entry.element.cut || entry.element.class) && counts(entry)).flatMap(blindSpotOf);
}
