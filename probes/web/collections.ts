import { cellsOf, headersOf, isFilterRow, rowsIn, TABLES, withRole } from "./columns.ts";
import { isLaidOut } from "./geometry.ts";
import { memo } from "./memo.ts";
import { roleOf } from "./roles.ts";
import { placeOf, type Virtual, virtualIn } from "./virtual.ts";

/** A table or a list. */
export interface Collection {
  /** The rows above those of the body. */
  heads: Element[];
  headers?: string[];
  /** Those that are rendered and shown, in order. */
  rows: Element[];
  total: number;
  virtual?: Virtual;
  indexOf(row: Element, position: number): number;
}

const ITEM_ROLES: Record<string, string> = { list: "listitem", listbox: "option", tree: "treeitem", feed: "article" };

function isHeader(row: Element): boolean {
  const cells = cellsOf(row);
  return row.parentElement?.localName === "thead" || (cells.length > 0 && cells.every((cell) => roleOf(cell) === "columnheader"));
}

/** A first row of plain cells may be styled as headers. */
function isCalledHeader(row: Element): boolean {
  const isCalledSo = (element: Element): boolean => [...element.classList].some((name) => /head(er|ing)?$/i.test(name));
  const cells = cellsOf(row);
  return (
    cells.length > 1 && cells.every(isCalledSo) && row.nextElementSibling !== null && !cellsOf(row.nextElementSibling).every(isCalledSo)
  );
}

export const collectionOf = memo((element: Element): Collection | undefined => {
  const role = roleOf(element);
  const isTable = TABLES.includes(role);
  const itemRole = isTable ? "row" : ITEM_ROLES[role];
  if (!itemRole) return undefined;
  const all = isTable ? rowsIn(element) : withRole(element, (each) => each === itemRole);
  const shown = element.checkVisibility() ? all.filter((row) => isLaidOut(row) || row instanceof HTMLOptionElement) : all;
  const isHead = (row: Element, at: number): boolean =>
    isHeader(row) || (at === 0 && (isCalledHeader(row) || (isFilterRow(row) && shown.slice(1, 2).some(isHeader))));
  const firstOfBody = isTable ? shown.findIndex((row, at) => !isHead(row, at)) : 0;
  const heads = shown.slice(0, firstOfBody < 0 ? shown.length : firstOfBody);
  const headers = isTable ? headersOf(heads) : undefined;
  const rows = shown.slice(heads.length);
  const holder = rows[0]?.parentElement;
  const virtual = holder ? virtualIn(holder) : undefined;
  if (!virtual) return { heads, headers, rows, total: rows.length, indexOf: (_, position) => position };
  // Where the page counts its rows itself, that beats measuring them.
  const told = (of: Element | undefined, name: string): number | undefined =>
    Number(of?.getAttribute(name)) > 0 ? Number(of?.getAttribute(name)) : undefined;
  const count = told(element, isTable ? "aria-rowcount" : "") ?? told(rows[0], "aria-setsize");
  const skipped = heads.at(-1)?.hasAttribute("aria-rowindex") ? heads.length : 0;
  const indexOf = (row: Element): number => {
    const place = told(row, isTable ? "aria-rowindex" : "aria-posinset");
    return place === undefined ? placeOf(row, virtual) : place - 1 - skipped;
  };
  return { heads, headers, rows: virtual.rows, total: count === undefined ? virtual.total : count - skipped, virtual, indexOf };
});
