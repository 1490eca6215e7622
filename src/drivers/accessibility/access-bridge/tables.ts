import type { Rect } from "../../../core/model/node.ts";
import { rowOf, sideBySide, upTo } from "../engine/rows.ts";
import type { Accessible, Trait } from "../engine/source.ts";
import type { Bridge } from "./library.ts";

/** The bridge gives a cell no bounds, so they are worked out from the table's and its header's. */
export class BridgeTable {
  constructor(
    private readonly bridge: Bridge,
    private readonly handle: number,
  ) {}

  describe(element: Accessible, view: Rect | undefined): void {
    const { bridge, handle } = this;
    const total = bridge.table(handle, "cells", ({ rows }) => rows) ?? 0;
    const headers = bridge.table(handle, "headers", ({ columns, cell }) => upTo(columns).map((column) => cell(0, column)?.name ?? ""));
    const { bounds } = element;
    element.items = {
      total,
      headers,
      first: bounds?.height && view ? Math.max(0, Math.floor(((view.y - bounds.y) / bounds.height) * total)) : 0,
    };
  }

  rows(key: string, offset: number, limit: number): Accessible[] {
    const { bridge, handle } = this;
    const read = bridge.table(handle, "cells", ({ rows, columns, cell }) => {
      const boundsAt = this.layout(rows, columns);
      const cellAt = (row: number, column: number): Accessible | undefined => {
        const info = cell(row, column);
        const traits = [info?.selected && "selected", info?.states.includes("checked") && "checked", "editable"].filter(
          (each): each is Trait => Boolean(each),
        );
        const role = info?.role === "check box" ? info.role : "table cell";
        return info && { key: `${key}|${row}|${column}`, role, name: info.name, traits, bounds: boundsAt(row, column) };
      };
      return upTo(Math.min(limit, rows - offset)).flatMap((place) => {
        const row = offset + place;
        return (
          rowOf(
            `${key}|${row}`,
            row,
            upTo(columns).map((column) => cellAt(row, column)),
          ) ?? []
        );
      });
    });
    return read ?? [];
  }

  /** Gives no bounds where they would be a guess: rows of several heights, a table stretched to fill its view, no header. */
  private layout(rows: number, columns: number): (row: number, column: number) => Rect | undefined {
    const { bridge, handle } = this;
    const own = bridge.info(handle)?.bounds;
    const around = bridge.using(bridge.parent(handle), (viewport) => ({
      view: bridge.info(viewport),
      headers: bridge.using(bridge.parent(viewport), (pane) => this.headerBounds(pane, columns, own)),
    }));
    const isStretched = around?.view?.role === "viewport" && around.view.bounds?.height === own?.height;
    const height = (own?.height ?? 0) / rows;
    // A scaled screen leaves a quarter of a pixel over, or a multiple.
    const isEven = Math.abs(Math.round(height * 4) / 4 - height) * rows <= 1;
    return (row, column) => {
      const across = columns === 1 ? own : around?.headers?.[column];
      return own && across && isEven && !isStretched ? { x: across.x, width: across.width, y: own.y + row * height, height } : undefined;
    };
  }

  private headerBounds(pane: number, columns: number, table: Rect | undefined): (Rect | undefined)[] | undefined {
    const { bridge } = this;
    const info = bridge.info(pane);
    const inHeader = (header: number): (Rect | undefined)[] | undefined => {
      const { role, children, bounds } = bridge.info(header) ?? {};
      const fits = role === "panel" && children === columns && bounds?.x === table?.x;
      return fits
        ? sideBySide(
            upTo(columns).map((column) => bridge.take(bridge.child(header, column))?.bounds),
            bounds,
          )
        : undefined;
    };
    for (const index of upTo(info?.role === "scroll pane" ? info.children : 0)) {
      const found = bridge.using(bridge.child(pane, index), (part) => bridge.using(bridge.child(part, 0), inHeader));
      if (found) return found;
    }
    return undefined;
  }
}
