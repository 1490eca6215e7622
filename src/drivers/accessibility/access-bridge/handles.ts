import { CHILD_LIMIT } from "../engine/source.ts";
import type { Bridge, Info } from "./library.ts";

const MOST_FETCHES = 4;

export interface Held {
  key: string;
  handle: number;
  children: Held[];
}

/** Gives lasting keys to objects that get a new handle at each fetch. One handle is held for each, until it leaves the tree. */
export class Handles {
  /** Each holds its window as its only child. */
  private readonly roots = new Map<number, Held>();
  private readonly byKey = new Map<string, Held>();
  private count = 0;

  constructor(private readonly bridge: Bridge) {}

  get(key: string): number {
    return this.byKey.get(key)?.handle ?? 0;
  }

  /** Nothing until the JVM has met the bridge. */
  ofWindow(window: number): Held | undefined {
    const root = this.roots.get(window) ?? { key: "", handle: 0, children: [] };
    this.roots.set(window, root);
    return root.children[0] ?? this.update(root, [this.bridge.ofWindow(window)])[0];
  }

  /** Releases all that is in any other window. */
  keepWindows(windows: number[]): void {
    for (const [window, root] of this.roots) {
      if (windows.includes(window)) continue;
      this.update(root, []);
      this.roots.delete(window);
    }
  }

  /** Where each held child still says that it is in its place, none need be fetched and compared. A removed one says -1. */
  childrenOf(parent: Held, count: number): { held: Held; info?: Info }[] {
    const { bridge } = this;
    const kept = parent.children.length === count ? parent.children.map((held) => ({ held, info: bridge.info(held.handle) })) : undefined;
    if (kept?.every(({ info }, index) => info?.index === index)) return kept;
    const fetched = this.fetchChildren(parent.handle, count);
    return this.update(parent, fetched).map((held) => ({ held, info: kept?.find((each) => each.held === held)?.info }));
  }

  /** Each child is a call of its own. A popup that opens or shuts between two calls shifts the rest, and one would be missed. */
  private fetchChildren(parent: number, count: number, fetches = 1): number[] {
    const { bridge } = this;
    const handles = Array.from({ length: count }, (_, index) => bridge.child(parent, index));
    const countNow = Math.min(bridge.info(parent)?.children ?? 0, CHILD_LIMIT);
    if (countNow === count || fetches === MOST_FETCHES) return handles;
    bridge.release(...handles);
    return this.fetchChildren(parent, countNow, fetches + 1);
  }

  /** Takes over the handles of all the parent's children as they are now. */
  private update(parent: Held, handles: number[]): Held[] {
    const { bridge } = this;
    const earlier = [...parent.children];
    parent.children = handles.filter(Boolean).map((handle) => {
      const place = earlier.findIndex((held) => bridge.dll.isSameObject(bridge.vm, held.handle, handle));
      const [same] = place < 0 ? [] : earlier.splice(place, 1);
      if (same) bridge.release(handle);
      // With the pid in it, a key from before a restart means nothing after it.
      const held = same ?? { key: `${process.pid}-${++this.count}`, handle, children: [] };
      this.byKey.set(held.key, held);
      return held;
    });
    for (const gone of earlier) {
      this.update(gone, []);
      this.byKey.delete(gone.key);
      bridge.release(gone.handle);
    }
    return parent.children;
  }
}
