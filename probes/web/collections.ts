import { elementsIn } from "./dom.ts";
import { memo } from "./memo.ts";
import { CELLS, nameOf } from "./names.ts";
import { roleOf } from "./roles.ts";
import { placeOf, type Virtual, virtualIn } from "./virtual.ts";

/** A table or a list. */
export interface Collection {
  header?: Element;
  headers?: string[];
  /** Those that are rendered and shown, in order. */
  rows: Element[];
  total: number;
  virtual?: Virtual;
  indexOf(row: Element, position: number): number;
}

const TABLES = ["table", "grid", "treegrid"];
const ITEM_ROLES: Record<string, string> = { list: "listitem", listbox: "option", tree: "treeitem", feed: "article" };

function withRole(holder: Element, fits: (role: string) => boolean, found: Element[] = []): Element[] {
  for (const child of elementsIn(holder)) {
    const role = roleOf(child);
    if (fits(role)) found.push(child);
    else if (role === "generic" || role === "rowgroup" || role === "group" || role === "listitem" || role === "list")
      withRole(child, fits, found);
  }
  return found;
}

export const cellsOf = memo((row: Element): Element[] => withRole(row, (role) => CELLS.has(role)));

function isHeader(row: Element): boolean {
  const cells = cellsOf(row);
  return row.parentElement?.localName === "thead" || (cells.length > 0 && cells.every((cell) => roleOf(cell) === "columnheader"));
}

export const collectionOf = memo((element: Element): Collection | undefined => {
  const role = roleOf(element);
  const isTable = TABLES.includes(role);
  const itemRole = isTable ? "row" : ITEM_ROLES[role];
  if (!itemRole) return undefined;
  const all = element instanceof HTMLTableElement ? [...element.rows] : withRole(element, (each) => each === itemRole);
  const shown = element.checkVisibility() ? all.filter((row) => row.checkVisibility() || row instanceof HTMLOptionElement) : all;
  const firstOfBody = isTable ? shown.findIndex((row) => !isHeader(row)) : 0;
  const heads = firstOfBody < 0 ? shown.length : firstOfBody;
  const header = shown[heads - 1];
  const headers = isTable ? (header ? cellsOf(header).map(nameOf) : []) : undefined;
  const rows = shown.slice(heads);
  const holder = rows[0]?.parentElement;
  const virtual = holder ? virtualIn(holder) : undefined;
  if (!virtual) return { header, headers, rows, total: rows.length, indexOf: (_, position) => position };
  // Where the page counts its rows itself, that beats measuring them.
  const told = (of: Element | undefined, name: string): number | undefined =>
    Number(of?.getAttribute(name)) > 0 ? Number(of?.getAttribute(name)) : undefined;
  const count = told(element, isTable ? "aria-rowcount" : "") ?? told(rows[0], "aria-setsize");
  const skipped = header?.hasAttribute("aria-rowindex") ? heads : 0;
  const indexOf = (row: Element): number => {
    const place = told(row, isTable ? "aria-rowindex" : "aria-posinset");
    return place === undefined ? placeOf(row, virtual) : place - 1 - skipped;
  };
  return { header, headers, rows: virtual.rows, total: count === undefined ? virtual.total : count - skipped, virtual, indexOf };
});
