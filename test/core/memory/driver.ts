import { PalpaError } from "../../../src/core/errors.ts";
import { mayBeInRows } from "../../../src/core/model/blind-spots.ts";
import type { MemoryApp } from "./app.ts";
import { is } from "./widget.ts";

const HAS_ITEMS = ["table", "list"];

/** The driver of an app in memory. Like a real one, it sees only what is rendered and what answers. */
export class MemoryDriver {
  readonly launched = true;
  readonly windowControl = {
    apply: async ({ action, width, height }) => {
      if (action !== "resize") throw new PalpaError("unsupported", `An app in memory cannot ${action}.`);
      Object.assign(this.ui.window.bounds, { width, height });
      return this.nodeAt([this.ui.window]);
    },
  };

  constructor(private readonly ui: MemoryApp) {}

  async windows() {
    await this.answering();
    return [this.nodeAt([this.ui.window])];
  }

  async tree({ root, hidden, maxRows }) {
    await this.answering();
    const grow = (path, parent) => {
      const [widget, node] = [path.at(-1), this.nodeAt(path, parent)];
      const inside = this.rendered(widget)
        .map((child) => [...path, child])
        .filter((each) => hidden || !this.isHidden(each));
      node.children = inside.slice(0, node.total === undefined ? undefined : maxRows).map((each) => grow(each, node));
      return node;
    };
    const path = this.ui.pathTo(root?.key ?? this.ui.window.key);
    const blindSpots = path ? this.blindSpotsIn([path.at(-1)]).filter(({ kind }) => kind === "unanswered") : [];
    return { title: this.ui.window.name, nodes: path ? [grow(path, root?.parent)] : [], blindSpots, selection: this.ui.selection };
  }

  async candidates({ scope, roles, words, hidden, limit, props }) {
    await this.answering();
    const found = [];
    const visit = (path, inScope) => {
      const widget = path.at(-1);
      if (found.length >= limit || (!hidden && this.isHidden(path))) return;
      const name = (widget.cells?.join(" ") ?? widget.name).toLowerCase();
      if (inScope && (!roles || roles.includes(widget.role)) && words.every((word) => name.includes(word))) {
        const own = props.filter((each) => widget.properties?.[each] !== undefined).map((each) => [each, widget.properties[each]]);
        found.push({ ...this.nodeAt(path), props: own.length > 0 ? Object.fromEntries(own) : undefined });
      }
      for (const child of this.rendered(widget)) visit([...path, child], inScope || scope.some(({ key }) => key === widget.key));
    };
    visit([this.ui.window], !scope);
    return { nodes: found, blindSpots: this.blindSpotsIn(scope).filter(({ kind }) => kind === "unanswered" || mayBeInRows(roles)) };
  }

  async inspect(key: string) {
    await this.answering();
    const path = this.seenPathTo(key);
    return path && this.nodeAt(path);
  }

  async reach({ key }, offset) {
    await this.answering();
    this.ui.pathTo(key)?.at(-1).onScrolledTo?.(this.ui);
    const path = this.seenPathTo(key);
    if (!path) return undefined;
    const node = this.nodeAt(path);
    const modal = this.ui.window.children.findLast((each) => is(each, "modal") && !is(each, "hidden"));
    if (modal && !path.includes(modal)) return { node, blockedBy: this.nodeAt([this.ui.window, modal]) };
    const { coveredBy } = path.at(-1);
    if (coveredBy) return { node, coveredBy: this.nodeAt(this.ui.pathTo(coveredBy.key)) };
    const { x, y, width, height } = node.bounds;
    return { node, point: { x: x + (offset?.x ?? width / 2), y: y + (offset?.y ?? height / 2) } };
  }

  async input(input, delivery) {
    await this.answering();
    const spot = input.at ?? input.from;
    const key = spot?.node?.key ?? spot?.subject ?? input.node?.key;
    const widget = key && this.seenPathTo(key)?.at(-1);
    if (key && !widget) throw new PalpaError("stale", "The element went just now.");
    if (input.kind === "type" && widget?.role === "text") throw new PalpaError("not_editable", "A label takes no keys.");
    if (delivery.signal.aborted) return;
    delivery.sent = true;
    if (input.kind === "drag") await input.route(async () => {});
    this.ui.take(input, widget);
  }

  async settle() {
    await this.answering();
    return true;
  }

  async rows({ key }, offset: number, limit: number) {
    const path = this.ui.pathTo(key);
    const { headers = [], children } = path.at(-1);
    return {
      blindSpots: [],
      headers,
      total: children.length,
      rows: children.slice(offset, offset + limit).map((each) => this.nodeAt([...path, each])),
    };
  }

  async virtualLists() {
    const lists = this.ui.paths().filter((path) => path.at(-1).pageSize && !this.isHidden(path));
    return lists.map((path) => {
      const list = path.at(-1);
      const home = list.scroll;
      const scrollTo = async (scroll: number) => {
        await new Promise((resolve) => setTimeout(resolve, list.pageMs ?? 10));
        const moved = scroll < list.children.length;
        if (moved) list.scroll = scroll;
        return moved;
      };
      // Pages overlap, as real ones do.
      return { toStart: () => scrollTo(0), nextPage: () => scrollTo(list.scroll + list.pageSize - 1), restore: () => scrollTo(home) };
    });
  }

  async capture({ node }) {
    const { key, bounds: area, shade = 0 } = { ...this.nodeAt([this.ui.window]), ...node, ...this.ui.pathTo(node?.key)?.at(-1) };
    const data = Buffer.alloc(area.width * area.height * 3, shade).fill(255, 0, area.width * area.height);
    return {
      picture: { format: "rgb", data, width: area.width, height: area.height },
      area,
      label: "memory",
      subject: key,
      layout: await this.layoutOf(),
    };
  }

  async layoutOf() {
    return JSON.stringify(this.ui.window.bounds);
  }

  async close() {}

  private async answering() {
    if (this.ui.exited) throw new PalpaError("app_gone", "It has exited.");
    const left = this.ui.busyUntil - Date.now();
    if (left > 0) await new Promise((resolve) => left < Number.POSITIVE_INFINITY && setTimeout(resolve, left));
  }

  private blindSpotsIn(scope = [this.ui.window]) {
    const paths = this.ui.paths().filter((path) => path.some(({ key }) => scope.some((each) => each.key === key)) && !this.isHidden(path));
    return paths.flatMap((path) => {
      const { silent, children } = path.at(-1);
      return silent || children.length > this.rendered(path.at(-1)).length
        ? [{ kind: silent ? "unanswered" : "unrendered", node: this.nodeAt(path) }]
        : [];
    });
  }

  private rendered(widget) {
    if (widget.silent) return [];
    return widget.pageSize ? widget.children.slice(widget.scroll, widget.scroll + widget.pageSize) : widget.children;
  }

  private seenPathTo(key: string) {
    const path = this.ui.pathTo(key);
    return path?.slice(1).every((widget, depth) => this.rendered(path[depth]).includes(widget)) ? path : undefined;
  }

  private isHidden(path) {
    return path.some((widget, depth) => is(widget, "hidden") || (depth > 0 && is(path[depth - 1], "collapsed")));
  }

  private nodeAt(path, parent = path.length > 1 ? this.nodeAt(path.slice(0, -1)) : undefined) {
    const widget = path.at(-1);
    const { key, role, name, value, id, cells, headers, native, children, bounds = { x: 0, y: 0, width: 80, height: 20 } } = widget;
    const states = [...widget.states, ...(this.isHidden(path) ? ["hidden"] : []), ...(widget === this.ui.focused ? ["focused"] : [])];
    return {
      key,
      role,
      name: cells?.join(" ") ?? name,
      value: is(widget, "password") ? "•".repeat(value.length) : value,
      states: [...new Set(states)],
      id,
      cells,
      headers,
      native,
      heading: widget.heading,
      withheld: widget.withheld,
      ticking: widget.ticking,
      hasPopup: widget.hasPopup,
      hasMainAction: widget.hasMainAction,
      scroll: String(widget.scroll),
      bounds: { ...bounds },
      total: HAS_ITEMS.includes(role) ? children.length : undefined,
      index: HAS_ITEMS.includes(parent?.role) ? path.at(-2).children.indexOf(widget) : undefined,
      parent,
    };
  }
}
