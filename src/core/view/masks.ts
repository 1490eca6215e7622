import type { AppContext } from "../call/app-context.ts";
import { hasCode } from "../errors.ts";
import { flatten, type UiNode } from "../model/node.ts";
import type { Mark } from "./images.ts";
import { lookAt } from "./snapshot.ts";

/** A cover for every field and text on screen that shows a secret. */
export async function secretMasks(ctx: AppContext): Promise<Mark[]> {
  const { secrets } = ctx.call;
  if (!secrets.any) return [];
  const tree = await lookAt(ctx).catch((error: unknown) => (hasCode(error, "dialog_open") ? undefined : Promise.reject(error)));
  const shows = (node: UiNode): boolean => [node.value, node.text, node.name].some((text) => text && secrets.mask(text) !== text);
  const innermost = (node: UiNode): boolean =>
    node.role !== "window" && shows(node) && !flatten(node.children ?? []).some((inner) => inner.bounds && shows(inner));
  return flatten(tree?.nodes ?? []).flatMap((node) => (node.bounds && innermost(node) ? [{ kind: "mask", rect: node.bounds }] : []));
}
