import { type BlindSpot, mayBeInRows } from "../../../core/model/blind-spots.ts";
import type { Filter } from "../../../core/model/driver.ts";
import { has } from "../../../core/model/node.ts";
import { quote } from "../../../core/text/quoting.ts";
import { type Entry, isInside, type NodeTree, windowOf } from "./node-tree.ts";
import { CHILD_LIMIT } from "./source.ts";

/** Components that show another toolkit's content, and tell nothing of it. */
const FOREIGN = /(^|\.)(WebView|JFXPanel|SwingNode|GtkSocket|WebKitWebView)$/;

function blindSpotOf(entry: Entry): BlindSpot[] {
  const { element, node } = entry;
  if (!element.children?.length && FOREIGN.test(element.class ?? "")) return [{ kind: "foreign", node }];
  const what = `${node.role}${node.name ? ` ${quote(node.name)}` : ""}`;
  if (element.unseen === "unexposed" || element.unseen === "unexposed-cells")
    return [
      { kind: "foreign", node, detail: `the toolkit does not expose what is in ${what}: take a screenshot, and use keys or x and y` },
    ];
  if (element.unseen === "unnamed")
    return [
      {
        kind: "foreign",
        node,
        detail: "the bridge tells no text of some items, which their renderer draws itself: open the program with inject: true",
      },
    ];
  if (element.unseen === "no-page")
    return [{ kind: "unanswered", node, detail: "a web view has no page: its process is starting, or has ended" }];
  if (element.unseen === "silent-page") return [{ kind: "unanswered", node, detail: "the page in a web view does not answer" }];
  if (element.unseen === "inert")
    return [{ kind: "unanswered", node, detail: "the page tells nothing of what is behind its modal dialog" }];
  if (element.unseen === "cell-editor")
    return [{ kind: "foreign", node, detail: "a cell's editor is open, and GTK does not expose it: press Enter or Escape" }];
  if (element.unseen === "menu")
    return [{ kind: "foreign", node, detail: "a menu is open that GTK does not expose: use the arrow keys and Enter, or Escape" }];
  if (element.unseen === "title")
    return [{ kind: "pixels", node, detail: "GTK does not expose the title of an expander: check it with ocr=, or give a target" }];
  if (element.unseen === "choice")
    return [{ kind: "pixels", node, detail: `GTK does not expose the choice of ${what}: check it with ocr=, or give a target` }];
  if (element.unseen === "beyond-screen") return [{ kind: "capped", node, detail: `of ${what}, only what is on screen is exposed` }];
  if (element.unseen) return [{ kind: element.unseen, node }];
  if (!element.cut) return [];
  if (windowOf(entry).element.traits.includes("gtk4")) return [{ kind: "unrendered", node }];
  return [
    {
      kind: "capped",
      node,
      detail: `only the first ${Math.min(CHILD_LIMIT, element.children?.length ?? 0)} children of ${what} could be read`,
    },
  ];
}

function mayHideRoles({ element }: Entry, { kind }: BlindSpot, roles: string[] | undefined): boolean {
  if (kind === "pixels") return roles?.includes("text") ?? true;
  const mayHideAnything = (kind === "foreign" && element.unseen !== "unexposed-cells") || kind === "unanswered";
  return mayHideAnything || mayBeInRows(roles);
}

/** What a walk did not see under these keys, or in the whole program. With `roles`, only where one of those may be. */
export function blindSpotsIn(
  { entries }: NodeTree,
  scope: Set<string> | undefined,
  { hidden, roles }: Partial<Pick<Filter, "hidden" | "roles">> = {},
): BlindSpot[] {
  const counts = ({ node }: Entry): boolean => (hidden || !has(node, "hidden")) && (!scope || scope.has(node.key) || isInside(node, scope));
  return [...entries.values()]
    .filter((entry) => (entry.element.cut || entry.element.unseen || entry.element.class) && counts(entry))
    .flatMap((entry) => blindSpotOf(entry).filter((spot) => mayHideRoles(entry, spot, roles)));
}
