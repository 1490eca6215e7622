import type { AppContext } from "../call/app-context.ts";

const SWEEP_MS = 35_000;

/** `capped` means that the time ran out, so some rows were not seen. */
export type SweepResult = "found" | "end" | "capped";

/**
 * Scrolls through each list that renders only the rows in view, and calls `found` on every page.
 * A list stays on the page for which `found` returned true. Every other list is scrolled back to where it was.
 */
export async function sweep(ctx: AppContext, found: () => Promise<boolean>, capMs: number = SWEEP_MS): Promise<SweepResult> {
  const deadline = Date.now() + capMs;
  for (const list of await ctx.ask(async (driver) => (await driver.virtualLists?.()) ?? [])) {
    let result: SweepResult | undefined;
    await ctx.ask(() => list.toStart());
    while (!result) {
      if (await found()) return "found";
      if (Date.now() >= deadline) result = "capped";
      else if (!(await ctx.ask(() => list.nextPage()))) result = "end";
    }
    await ctx.ask(() => list.restore());
    if (result === "capped") return result;
  }
  return "end";
}
