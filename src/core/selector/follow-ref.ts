import type { Turn } from "../call/app-context.ts";
import { PalpaError } from "../errors.ts";
import { LIMITS } from "../limits.ts";
import type { UiNode } from "../model/node.ts";
import {
  compareIdentities,
  doubtfulHolders,
  type Holder,
  type Identity,
  identityOf,
  isOnlyOneOfItsLead,
  leadingCells,
  standsIn,
} from "../refs/identity.ts";
import { searchWords } from "../text/names.ts";

function named(turn: Turn, role: string, words: string[]): Promise<UiNode[]> {
  return turn.ask((driver) => driver.candidates({ roles: [role], words, hidden: false, props: [], limit: LIMITS.candidates }));
}

async function isVouchedFor(turn: Turn, holder: Holder): Promise<boolean> {
  const words = searchWords(leadingCells(holder.cells).at(-1) ?? "");
  return isOnlyOneOfItsLead(holder, await named(turn, holder.role, words));
}

/** Whether a node is still what was shown. To a reader, a change of its own name or text does not matter. */
export async function isStill(turn: Turn, shown: Identity, node: UiNode, reading = false): Promise<boolean> {
  const now = identityOf(node);
  const expected = reading ? { ...shown, name: now.name } : shown;
  const likeness = compareIdentities(expected, now);
  if (likeness !== "doubtful") return likeness === "same";
  const verdicts = await Promise.all((doubtfulHolders(expected, now) ?? []).map((holder) => isVouchedFor(turn, holder)));
  return verdicts.every(Boolean);
}

function wordsFor(turn: Turn, { role, name, holders }: Identity): string {
  const around = holders.slice(0, 2).map((holder) => `${holder.role} ${turn.show.text(holder.cells.filter(Boolean).join(" "), 80)}`);
  const own = name || holders[0]?.role !== role ? [name ? `${role} ${turn.show.text(name)}` : role] : [];
  return [...own, ...around].join(" in ");
}

export function reusedError(turn: Turn, ref: string, shown: Identity, node: UiNode): PalpaError {
  const [expected, actual] = [wordsFor(turn, shown), wordsFor(turn, identityOf(node))];
  const fresh = turn.show.element(node).ref;
  return new PalpaError(
    "stale",
    `${ref} was ${expected}, and that element is now ${actual}. Use ${fresh} if you mean that one, or find the first again.`,
    { expected, actual },
  );
}

/** The one identical element that has taken the place of one that has gone. */
export async function heirOf(turn: Turn, key: string, identity: Identity): Promise<UiNode | undefined> {
  const alike = await named(turn, identity.role, searchWords(identity.name));
  const [heir, rival] = alike.filter((other) => standsIn(identity, identityOf(other)) && sameLifetime(key, other.key));
  return rival ? undefined : heir;
}

/** The node that a ref stands for, as it is now, or `stale`. */
export async function followRef(turn: Turn, ref: string, reading: boolean): Promise<UiNode> {
  const { refs } = turn.context;
  const entry = refs.get(ref);
  if (!entry && refs.wasGivenOut(ref))
    throw new PalpaError("stale", `${ref} is from an app that was closed, or too old. Take a snapshot for fresh refs.`);
  if (!entry) throw new PalpaError("not_found", `No reply has shown ${ref}. Take a snapshot, and use a ref from it.`);
  if (entry.owner !== turn.app)
    throw new PalpaError(
      "bad_input",
      `${ref} belongs to ${entry.owner.name}, not to ${turn.app.name}. Leave app out, or use a ref of ${turn.app.name}.`,
    );
  const { identity } = entry;
  const node = await turn.inspect(entry.key);
  if (node) {
    if (await isStill(turn, identity, node, reading)) return node;
    throw reusedError(turn, ref, identity, node);
  }
  const heir = await heirOf(turn, entry.key, identity);
  if (!heir)
    throw new PalpaError("stale", `${ref} was ${wordsFor(turn, identity)}, which is no longer there. Take a snapshot to see what is.`);
  refs.move(entry, heir);
  return heir;
}

/** A driver may start keys with `lifetime#`, for a page or the like. What is in another one replaces nothing. */
function sameLifetime(key: string, other: string): boolean {
  return key.slice(0, key.indexOf("#") + 1) === other.slice(0, other.indexOf("#") + 1);
}
