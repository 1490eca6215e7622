import type { AppContext } from "../call/app-context.ts";
import { hasCode } from "../errors.ts";
import { flatten, has, type UiNode } from "../model/node.ts";
import type { Mark } from "./images.ts";
import { lookAt } from "./snapshot.ts";

/** A cover for every field and text on screen that shows a secret. */
export async function secretMasks(ctx: AppContext): Promise<Mark[]> {
  const { secrets } = ctx.call;
  if (!secrets.any && !secrets.sawFilledPassword) return [];
  const tree = await lookAt(ctx).catch((error: unknown) => (hasCode(error, "dialog_open") ? undefined : Promise.reject(error)));
  // A driver gives dots for a password even when the app has been asked to show it.
  const shows = (node: UiNode): boolean =>
    (has(node, "password") && Boolean(node.value)) ||
    [node.value, node.text, node.name].some((text) => text && secrets.mask(text, node.context) !== text);
  const innermost = (node: UiNode): boolean =>
    node.role !== "window" && shows(node) && !flatten(node.children ?? []).some((inner) => inner.bounds && shows(inner));
  return flatten(tree?.nodes ?? []).flatMap((node) => (node.bounds && innermost(node) ? [{ kind: "mask", rect: node.bounds }] : []));
}
