import type { AppContext } from "../call/app-context.ts";
import { PalpaError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import type { Found } from "../model/blind-spots.ts";
import type { UiNode } from "../model/node.ts";
import {
  type Container,
  changedContainers,
  compareIdentities,
  hasUniqueLead,
  type Identity,
  identityOf,
  isExactReplacement,
  leadOf,
} from "../refs/identity.ts";
import { searchWords } from "../text/names.ts";

function named(ctx: AppContext, role: string, words: string[], exhaustive = false): Promise<Found> {
  return ctx.ask((driver) => driver.candidates({ roles: [role], words, hidden: false, props: [], limit: LIMITS.candidates, exhaustive }));
}

async function isStillSameRow(ctx: AppContext, container: Container): Promise<boolean> {
  return hasUniqueLead(container, (await named(ctx, container.role, searchWords(leadOf(container).at(-1) ?? ""))).nodes);
}

/** For a ref that is stale: what it showed may only have been scrolled out of a virtual list, whose elements are reused. */
export async function lookForScrolledAway(ctx: AppContext, ref: string): Promise<Found> {
  const entry = ctx.call.refs.get(ref);
  if (!entry?.identity.containers.some(({ dialog }) => !dialog)) return { nodes: [], blindSpots: [] };
  const { identity } = entry;
  const { nodes, blindSpots } = await named(ctx, identity.role, searchWords(identity.name), true);
  const isIt = (node: UiNode): boolean => compareIdentities(identity, identityOf(node)) !== "different";
  return { nodes: blindSpots.some(({ kind }) => kind === "unrendered") ? nodes.filter(isIt) : [], blindSpots };
}

/** Whether a node is still what was shown. To a reader, a change of its own name or text does not matter. */
export async function isSameAsShown(ctx: AppContext, shown: Identity, node: UiNode, reading = false): Promise<boolean> {
  const now = identityOf(node);
  const expected = reading ? { ...shown, name: now.name } : shown;
  const match = compareIdentities(expected, now);
  if (match !== "doubtful") return match === "same";
  const results = await Promise.all((changedContainers(expected, now) ?? []).map((container) => isStillSameRow(ctx, container)));
  return results.every(Boolean);
}

function wordsFor(ctx: AppContext, { role, name, containers }: Identity): string {
  const around = containers
    .slice(0, 2)
    .map((container) => `${container.role} ${ctx.show.text(container.cells.filter(Boolean).join(" "), 80)}`);
  const own = name || containers[0]?.role !== role ? [name ? `${role} ${ctx.show.text(name)}` : role] : [];
  return [...own, ...around].join(" in ");
}

export function reusedError(ctx: AppContext, ref: string, shown: Identity, node: UiNode): PalpaError {
  const [expected, actual] = [wordsFor(ctx, shown), wordsFor(ctx, identityOf(node))];
  const fresh = ctx.show.element(node).ref;
  return new PalpaError(
    "stale",
    `${ref} was ${expected}, and that element is now ${actual}. Use ${fresh} if you mean that one, or find the first again.`,
    { expected, actual },
  );
}

/** The one identical element that has taken the place of one that has gone. */
export async function replacementOf(ctx: AppContext, key: string, identity: Identity): Promise<UiNode | undefined> {
  const { nodes: alike } = await named(ctx, identity.role, searchWords(identity.name));
  const [replacement, rival] = alike.filter((other) => isExactReplacement(identity, identityOf(other)) && inSameDocument(key, other.key));
  return rival ? undefined : replacement;
}

/** The node that a ref stands for, as it is now, or `stale`. */
export async function followRef(ctx: AppContext, ref: string, reading: boolean): Promise<UiNode> {
  const { refs } = ctx.call;
  const entry = refs.get(ref);
  if (!entry && refs.wasGivenOut(ref))
    throw new PalpaError("stale", `${ref} is from an app that was closed, or too old. Take a snapshot for fresh refs.`);
  if (!entry) throw new PalpaError("not_found", `No reply has shown ${ref}. Take a snapshot, and use a ref from it.`);
  if (entry.owner !== ctx.app)
    throw new PalpaError(
      "bad_input",
      `${ref} belongs to ${entry.owner.name}, not to ${ctx.app.name}. Leave app out, or use a ref of ${ctx.app.name}.`,
    );
  const { identity } = entry;
  const node = await ctx.inspect(entry.key);
  if (node) {
    if (await isSameAsShown(ctx, identity, node, reading)) return node;
    throw reusedError(ctx, ref, identity, node);
  }
  const replacement = await replacementOf(ctx, entry.key, identity);
  if (!replacement || refs.wasShownBeside(entry, replacement))
    throw new PalpaError("stale", `${ref} was ${wordsFor(ctx, identity)}, which is no longer there. Take a snapshot to see what is.`);
  refs.move(entry, replacement);
  return replacement;
}

/** A driver may start keys with `lifetime#`, for a page or the like. What is in another one replaces nothing. */
function inSameDocument(key: string, other: string): boolean {
  return key.slice(0, key.indexOf("#") + 1) === other.slice(0, other.indexOf("#") + 1);
}
