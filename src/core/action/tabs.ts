import type { AppContext } from "../call/app-context.ts";
import { ancestorsOf, has, isDialog, type UiNode } from "../model/node.ts";
import { withRoles } from "../selector/query.ts";
import { foldName, searchWords } from "../text/names.ts";
import { MENU_ITEMS } from "./items.ts";

/** The tab that `select NAME` with no target means: the only one of that name, unless a menu item of that name is as near. */
export async function tabNamed(ctx: AppContext, name: string): Promise<UiNode | undefined> {
  const roles = ["tab", ...MENU_ITEMS, "option"];
  const named = (await withRoles(ctx, roles, { words: searchWords(name) })).filter((node) => foldName(node.name) === foldName(name));
  const inFront = named.filter((node) =>
    ancestorsOf(node).some((above) => isDialog(above) && (has(above, "modal") || has(above, "active"))),
  );
  const [only, rival] = inFront.length > 0 ? inFront : named;
  return only?.role === "tab" && !rival ? only : undefined;
}
