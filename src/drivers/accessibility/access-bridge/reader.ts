import type { Rect } from "../../../core/model/node.ts";
import { frameOf, javaWindows, titleOf } from "../../../platform/screen/win32/windows.ts";
import { isScroller } from "../engine/roles.ts";
import { holdsWords, SCAN_LIMIT, upTo } from "../engine/rows.ts";
import { type Accessible, CHILD_LIMIT, type Trait, VALUE_LENGTH, type WalkRequest, walkInside } from "../engine/source.ts";
import { Handles, type Held } from "./handles.ts";
import type { Bridge, Info } from "./library.ts";
import { BridgeTable } from "./tables.ts";

const SAME: Trait[] = ["active", "checked", "editable", "expandable", "expanded", "focused", "modal", "opaque", "selected", "vertical"];
const CHILDLESS = new Set([
  "label",
  "push button",
  "toggle button",
  "check box",
  "radio button",
  "scroll bar",
  "slider",
  "text",
  "password text",
]);

function elementOf(key: string, { role, name, description, states, bounds }: Info): Accessible {
  const traits = SAME.filter((trait) => states.includes(trait) && !(role === "page tab" && trait === "focused"));
  if (states.includes("multiple line")) traits.push("multiline");
  if (!states.includes("enabled")) traits.push("disabled");
  return { key, role, name: role === "page tab list" ? "" : name, traits, bounds, tooltip: description || undefined };
}

/** One JVM's windows, read through the bridge. */
export class BridgeReader {
  private readonly handles: Handles;

  constructor(
    private readonly bridge: Bridge,
    private readonly pid: number,
  ) {
    this.handles = new Handles(bridge);
  }

  walk(walk: WalkRequest): Accessible[] {
    const windows = javaWindows().filter(({ pid }) => pid === this.pid);
    this.handles.keepWindows(windows.map(({ handle }) => handle));
    const read = windows.flatMap(({ handle, top }) => {
      const held = this.handles.ofWindow(handle);
      const window = held && this.read(held, walk, undefined);
      window?.traits.push("swing");
      return window ? { ...window, name: window.name || titleOf(handle), native: { id: String(top), rect: frameOf(handle) } } : [];
    });
    // In the order of their opening, as on the other routes.
    return read.sort((a, b) => a.key.localeCompare(b.key, "en", { numeric: true }));
  }

  items(key: string, offset: number, limit: number): Accessible[] {
    const { bridge } = this;
    const handle = this.handles.get(key);
    const own = handle ? bridge.info(handle) : undefined;
    if (own?.role === "table") return new BridgeTable(bridge, handle).rows(key, offset, limit);
    return upTo(Math.min(limit, (own?.children ?? 0) - offset)).flatMap((place) => {
      const index = offset + place;
      const info = bridge.take(bridge.child(handle, index));
      const item = info && elementOf(`${key}|${index}`, info);
      return item ? { ...item, role: "list item", index, traits: item.traits.filter((trait) => trait !== "focused") } : [];
    });
  }

  /** `alive` is called between rows, since a long search is no hang. */
  search(key: string, words: string[], limit: number, alive: () => void): number[] {
    const { bridge } = this;
    const handle = this.handles.get(key);
    const own = handle ? bridge.info(handle) : undefined;
    const scan = (total: number, textOf: (row: number) => string): number[] => {
      const found: number[] = [];
      for (let row = 0; row < Math.min(total, SCAN_LIMIT) && found.length < limit; row++) {
        alive();
        if (holdsWords(textOf(row), words)) found.push(row);
      }
      return found;
    };
    if (own?.role !== "table") return scan(own?.children ?? 0, (row) => bridge.takeName(bridge.child(handle, row)));
    return (
      bridge.table(handle, "cells", ({ rows, columns, name }) =>
        scan(rows, (row) =>
          upTo(columns)
            .map((column) => name(row, column))
            .join(" "),
        ),
      ) ?? []
    );
  }

  text(key: string): string {
    const handle = this.handles.get(key);
    return handle ? this.bridge.text(handle).value : "";
  }

  act(key: string, action: string, value: string): boolean {
    const { bridge } = this;
    const [own = key, ...places] = key.split(".");
    const handle = this.handles.get(own);
    const toggle = (node: number, [place, ...rest]: string[]): boolean =>
      place === undefined
        ? bridge.perform(node, "toggleexpand")
        : bridge.using(bridge.child(node, Number(place)), (child) => toggle(child, rest)) === true;
    if (!handle) return false;
    if (places.length > 0) return (action === "expand" || action === "collapse") && toggle(handle, places);
    if (action === "focus") return bridge.dll.requestFocus(bridge.vm, handle) !== 0;
    return action === "set_text" && bridge.setText(handle, value);
  }

  releaseAll(): void {
    this.handles.keepWindows([]);
  }

  private read(held: Held, walk: WalkRequest, view: Rect | undefined, inCombo = false, known?: Info): Accessible | undefined {
    const { bridge } = this;
    const { handle } = held;
    const info = known ?? bridge.info(handle);
    if (!info) return undefined;
    const element = elementOf(held.key, info);
    const { role, bounds } = element;
    if (role === "popup menu" && !inCombo && this.hasOpener(handle)) return { ...element, traits: ["hidden"] };
    if (!info.states.includes("showing")) element.traits.push("hidden");
    if (role === "text" || role === "password text") Object.assign(element, bridge.text(handle, VALUE_LENGTH));
    if (role === "text" && element.traits.includes("focused")) Object.assign(element, bridge.selection(handle));
    if (role === "slider" || role === "progress bar") element.value = bridge.value(handle);
    if (role === "combo box") element.value = bridge.take(bridge.dll.getAccessibleSelectionFromContext(bridge.vm, handle, 0))?.name ?? "";
    const inner = CHILDLESS.has(role) ? undefined : walkInside(element, walk);
    if (!inner) return element;
    if (role === "table") new BridgeTable(bridge, handle).describe(element, view);
    else if (role === "list") {
      const first = bounds?.height && view ? Math.floor(((view.y - bounds.y) / bounds.height) * info.children) : 0;
      element.items = { total: info.children, first: Math.max(0, first) };
    } else if (role === "tree") this.addNodes(element, handle, info.children, inner);
    else {
      const children = this.handles.childrenOf(held, Math.min(info.children, CHILD_LIMIT));
      const inView = isScroller(element) ? bounds : view;
      element.children = children.flatMap((child) => this.read(child.held, inner, inView, role === "combo box", child.info) ?? []);
      element.cut = info.children > CHILD_LIMIT || undefined;
    }
    return element;
  }

  /** Whether this is the popup of a menu or a combo box, whose content is read under that. */
  private hasOpener(popup: number): boolean {
    const { bridge } = this;
    const parentRole = (handle: number): string | undefined => bridge.take(bridge.parent(handle))?.role;
    return parentRole(popup) === "combo box" || bridge.using(bridge.child(popup, 0), parentRole) === "menu";
  }

  /** Swing makes a new object for a tree's node each time, so a node goes by its place. */
  private addNodes(parent: Accessible, handle: number, count: number, walk: WalkRequest): void {
    const { bridge } = this;
    const readNode = (child: number, index: number): Accessible[] => {
      const info = bridge.info(child);
      if (!info) return [];
      const node = { ...elementOf(`${parent.key}.${index}`, info), role: "tree item" };
      const inner = node.traits.includes("expanded") ? walkInside(node, walk) : undefined;
      if (inner) this.addNodes(node, child, info.children, inner);
      return [node];
    };
    parent.children = upTo(Math.min(count, CHILD_LIMIT)).flatMap(
      (index) => bridge.using(bridge.child(handle, index), (child) => readNode(child, index)) ?? [],
    );
    parent.cut = count > CHILD_LIMIT || undefined;
  }
}
