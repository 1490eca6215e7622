import type { AppContext } from "../call/app-context.ts";

export const SWEEP_MS = 35_000;

/** `capped` means that the time ran out or a list stalled, so some rows were not seen. `none` means that the driver has no list that it can scroll. */
export type SweepResult = "found" | "end" | "capped" | "none";

/**
 * Scrolls through each list that renders only the rows in view, and calls `found` on every page.
 * A list stays on the page for which `found` returned true, unless `alwaysRestore` is set. Any other is scrolled back to where it was.
 */
export async function sweep(
  ctx: AppContext,
  found: () => Promise<boolean>,
  { capMs = SWEEP_MS, alwaysRestore = false } = {},
): Promise<SweepResult> {
  const deadline = Date.now() + capMs;
  const lists = await ctx.ask(async (driver) => (await driver.virtualLists?.()) ?? []);
  for (const list of lists) {
    let result: SweepResult | undefined;
    await ctx.ask(() => list.toStart());
    while (!result) {
      if (await found()) result = "found";
      else if (Date.now() >= deadline) result = "capped";
      else {
        const moved = await ctx.ask(() => list.nextPage());
        if (moved !== true) result = moved === "stalled" ? "capped" : "end";
      }
    }
    if (result !== "found" || alwaysRestore) await ctx.ask(() => list.restore());
    if (result !== "end") return result;
  }
  return lists.length > 0 ? "end" : "none";
}
