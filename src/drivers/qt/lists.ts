// Pages through lists and tables. A lazy model may give the rows that it is asked for only later.

import * as z from "zod";
import type { RowPage, VirtualList } from "../../core/model/capabilities.ts";
import type { UiNode } from "../../core/model/node.ts";
import { poll } from "../../core/waiting.ts";
import type { ProbeConnection } from "./connection.ts";
import { listing } from "./wire.ts";

/** How long a model gets to give rows. */
const LOAD_MS = 1000;
/** How long it gets for all the rows of one page. */
const PAGE_MS = 10_000;

const rowPage = z.object({ total: z.number(), lazy: z.boolean().optional(), headers: z.array(z.string()), rows: listing });
const paging = z.enum(["moved", "loading", "end"]);
/** The first row in view, and how far its top is above the list's. Null for a list that has rendered all its rows. */
const listPosition = z.object({ index: z.number(), offset: z.number() }).nullable();

const totalOf = async (probe: ProbeConnection, key: string): Promise<number> =>
  (await probe.ask("inspect", { keys: [key] }, listing))[0]?.total ?? 0;

async function growsBeyond(probe: ProbeConnection, key: string, total: number): Promise<boolean> {
  return (await poll(LOAD_MS, async () => (await totalOf(probe, key)) > total || undefined)) ?? false;
}

export async function rowsOf(probe: ProbeConnection, node: UiNode, offset: number, limit: number): Promise<RowPage> {
  const deadline = Date.now() + PAGE_MS;
  for (;;) {
    const { lazy, ...page } = await probe.ask("rows", { key: node.key, offset, limit }, rowPage);
    if (!lazy || page.total > offset + limit) return { ...page, blindSpots: [] };
    if (Date.now() >= deadline || !(await growsBeyond(probe, node.key, page.total)))
      return { ...page, blindSpots: [{ kind: "unread", node }] };
  }
}

function pagerOf(probe: ProbeConnection, key: string): VirtualList["nextPage"] {
  let hasWaitedInVain = false;
  return async () => {
    const total = await totalOf(probe, key);
    const outcome = await probe.ask("page", { key }, paging);
    const isIdle = outcome === "loading" && !(await growsBeyond(probe, key, total));
    // Rows under a branch do not add to the total, so one more look follows the first wait.
    const isStalled = isIdle && hasWaitedInVain;
    hasWaitedInVain = isIdle;
    return isStalled ? "stalled" : outcome !== "end";
  };
}

export async function virtualListsAmong(probe: ProbeConnection, views: UiNode[]): Promise<VirtualList[]> {
  const lists: VirtualList[] = [];
  for (const { key } of views) {
    const home = await probe.ask("position", { key }, listPosition);
    if (home)
      lists.push({
        toStart: () => probe.tell("position", { key, index: 0, offset: 0 }),
        nextPage: pagerOf(probe, key),
        restore: () => probe.tell("position", { key, ...home }),
      });
  }
  return lists;
}
