import type { AppContext } from "../call/app-context.ts";
import { hasCode, PalpaError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import type { Tree } from "../model/driver.ts";
import { flatten, has, type UiNode } from "../model/node.ts";
import { gapsIn } from "./content.ts";
import type { Mark } from "./images.ts";
import { lookAt } from "./snapshot.ts";

/** A mask for every field and text on screen that shows a secret. What is `covered` gets one too, since a picture may show more than a person sees. */
export async function secretMasks(ctx: AppContext, look = (): Promise<Tree> => lookAt(ctx, { covered: true })): Promise<Mark[]> {
  const { secrets } = ctx.call;
  if (!secrets.any && ctx.app.record.passwordFields.size === 0) return [];
  const tree = await look().catch((error: unknown) => (hasCode(error, "dialog_open") ? undefined : Promise.reject(error)));
  // A password that the app has been asked to show may still read as dots.
  const shows = (node: UiNode): boolean =>
    (has(node, "password") && Boolean(node.value)) ||
    [node.value, node.text, node.name].some((text) => text && secrets.mask(text, node.context) !== text);
  const innermost = (node: UiNode): boolean =>
    node.role !== "window" && shows(node) && !flatten(node.children ?? []).some((inner) => inner.bounds && shows(inner));
  return flatten(tree?.nodes ?? []).flatMap((node) => (node.bounds && innermost(node) ? [{ kind: "mask", rect: node.bounds }] : []));
}

/** The same for a picture of what is scrolled away too. It is refused if a secret could be in a part that no tree has. */
export function secretMasksOfAll(ctx: AppContext): Promise<Mark[]> {
  return secretMasks(ctx, async () => {
    const tree = await ctx.ask((driver) =>
      driver.tree({ hidden: false, covered: true, maxNodes: LIMITS.allCandidates, maxRows: LIMITS.allCandidates }),
    );
    if (!tree.cut && !gapsIn(flatten(tree.nodes)).some(({ kind }) => kind === "unread")) return tree;
    throw new PalpaError("denied", "Secrets cannot be masked in rows that are not rendered. Take a screenshot without whole.");
  });
}
