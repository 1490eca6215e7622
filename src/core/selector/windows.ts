import type { AppContext } from "../call/app-context.ts";
import { PalpaError } from "../errors.ts";
import { has, type UiNode } from "../model/node.ts";
import { followRef } from "./follow-ref.ts";
import { matching } from "./match.ts";
import { parseSelector, type Selector } from "./parse.ts";
import { query } from "./query.ts";

/** A plain name means a window's whole title, or else its id or class, or else a part of its title. */
function windowsMatching(windows: UiNode[], { parts: [part], source }: Selector): UiNode[] {
  if (!part) return [];
  const exact = matching(windows, part, true);
  if (part.nth) return exact.slice(part.nth - 1, part.nth);
  const text = part.name?.kind === "whole" ? part.name.text : source;
  const tries = [
    exact,
    windows.filter((window) => window.id === text || window.class?.toLowerCase() === text.toLowerCase()),
    matching(windows, { conditions: [], name: { kind: "part", text } }, true),
  ];
  return tries.find((found) => found.length > 0) ?? [];
}

/** The window or tab that a caller means: the active one where it names none. */
export async function pickWindow(ctx: AppContext, written: string | undefined, props: string[] = []): Promise<UiNode> {
  const selector = written === undefined ? undefined : parseSelector(written);
  const ref = selector?.parts[0]?.ref;
  const key = ref && (await followRef(ctx, ref, true)).key;
  let windows: UiNode[] = [];
  const look = async (): Promise<UiNode[] | undefined> => {
    windows = await ctx.ask((driver) => driver.windows());
    const active = windows.find((window) => has(window, "active")) ?? (windows.length === 1 ? windows[0] : undefined);
    const found = key
      ? windows.filter((window) => window.key === key)
      : selector
        ? windowsMatching(windows, selector)
        : active
          ? [active]
          : windows;
    return found.length > 0 ? found : undefined;
  };
  const [found, rival] = (await ctx.until(ref ? 0 : ctx.call.timeouts.timeout_ms, look)) ?? [];
  const listed =
    windows
      .slice(0, 10)
      .map((window) => ctx.show.brief(window, 60))
      .join(", ") || "none";
  if (!found) throw new PalpaError("not_found", `No window matches ${written ?? "at all"}. The windows are: ${listed}.`);
  if (rival)
    throw new PalpaError(
      "ambiguous",
      `${written === undefined ? "No window is active" : `${written} matches several windows`}. Name one by its ref: ${listed}.`,
    );
  if (props.every((name) => found.props?.[name] !== undefined)) return found;
  return (await query(ctx, parseSelector("window"), { props, hidden: true })).nodes.find((window) => window.key === found.key) ?? found;
}
