import { LIMITS } from "../limits.ts";
import type { UiNode } from "../model/node.ts";
import { compareIdentities, type Identity, identityOf } from "./identity.ts";

export interface RefEntry<Owner> {
  ref: string;
  owner: Owner;
  key: string;
  identity: Identity;
  /** The first and the last reply that showed it. */
  firstShown: number;
  lastShown: number;
}

/** Every ref of a session. A number is never given out twice; the refs that were shown longest ago are forgotten. */
export class Refs<Owner extends { serial: number }> {
  private last = 0;
  private replies = 0;
  private readonly entries = new Map<string, RefEntry<Owner>>();
  private readonly byElement = new Map<string, RefEntry<Owner>>();

  nextReply(): number {
    return ++this.replies;
  }

  /** The ref that stands for this node as it is now. */
  refFor(owner: Owner, node: UiNode, reply: number): string {
    const identity = identityOf(node);
    const known = this.byElement.get(`${owner.serial} ${node.key}`);
    const entry =
      known && compareIdentities(known.identity, identity) === "same"
        ? known
        : { ref: `@e${++this.last}`, owner, key: node.key, identity, firstShown: known?.firstShown ?? reply, lastShown: reply };
    entry.lastShown = reply;
    this.entries.delete(entry.ref);
    this.entries.set(entry.ref, entry);
    this.byElement.set(`${owner.serial} ${node.key}`, entry);
    if (this.entries.size > LIMITS.refs) this.forgetOldest();
    return entry.ref;
  }

  get(ref: string): RefEntry<Owner> | undefined {
    return this.entries.get(ref);
  }

  /** Whether this node was there beside the ref's own element, and so cannot have replaced it. */
  wasShownBeside(entry: RefEntry<Owner>, node: UiNode): boolean {
    const other = this.byElement.get(`${entry.owner.serial} ${node.key}`);
    return other !== undefined && other.firstShown <= entry.lastShown;
  }

  wasGivenOut(ref: string): boolean {
    const number = Number(ref.slice(2));
    return number >= 1 && number <= this.last;
  }

  /** Lets a ref follow to the element that replaced its own. */
  move(entry: RefEntry<Owner>, node: UiNode): void {
    this.unlink(entry);
    entry.key = node.key;
    this.byElement.set(`${entry.owner.serial} ${node.key}`, entry);
  }

  forgetAllOf(owner: Owner): void {
    for (const entry of this.entries.values()) if (entry.owner === owner) this.forget(entry);
  }

  private forgetOldest(): void {
    for (const entry of this.entries.values()) {
      if (this.entries.size <= LIMITS.refs * 0.9) return;
      this.forget(entry);
    }
  }

  private forget(entry: RefEntry<Owner>): void {
    this.entries.delete(entry.ref);
    this.unlink(entry);
  }

  private unlink(entry: RefEntry<Owner>): void {
    const element = `${entry.owner.serial} ${entry.key}`;
    if (this.byElement.get(element) === entry) this.byElement.delete(element);
  }
}
