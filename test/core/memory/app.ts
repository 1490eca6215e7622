import type { Input } from "../../../src/core/model/driver.ts";
import { el, is, set, text } from "./widget.ts";

const ITEMS = ["tab", "row", "option", "treeitem", "radio"];

/** An app in memory: its widgets, how they take input, and a log of the input that reached them. */
export class MemoryApp {
  readonly status = text("Ready", { id: "status" });
  readonly window = el("window", "Palpa fixture", { states: ["active"], bounds: { x: 0, y: 0, width: 800, height: 650 } });
  /** Such as `click Save` or `fill Name Ada`. */
  readonly received: string[] = [];
  readonly shortcuts = {};
  focused;
  selection = "";
  /** It answers nothing until this time. */
  busyUntil = 0;
  exited = false;

  constructor(
    readonly link,
    build,
  ) {
    this.window.children = [...build(this), this.status];
  }

  say(message: string) {
    this.status.name = message;
  }

  exit(status) {
    this.exited = true;
    this.link.ended(status);
  }

  /** The path from the window to each widget, in document order. */
  paths(from = [this.window], into = []) {
    into.push(from);
    for (const child of from.at(-1).children) this.paths([...from, child], into);
    return into;
  }

  pathTo(key: string) {
    return this.paths().find((path) => path.at(-1).key === key);
  }

  named(name: string) {
    return this.paths()
      .find((path) => path.at(-1).name === name)
      ?.at(-1);
  }

  add(widget) {
    this.window.children.push(widget);
  }

  /** Takes a widget out, and puts these in its place. */
  replace(widget, ...others) {
    const siblings = this.pathTo(widget.key)?.at(-2).children;
    siblings?.splice(siblings.indexOf(widget), 1, ...others);
  }

  focus(widget) {
    const before = this.focused;
    this.focused = widget;
    if (before !== widget) before?.onBlur?.(this, before);
  }

  take(input: Input, widget) {
    const word = input.kind === "pointer" ? input.gesture : input.kind;
    const detail = input.text ?? input.items?.at(-1).name ?? input.chord?.named ?? input.chord?.character;
    this.received.push([word, widget?.name || widget?.cells?.[0], detail].filter(Boolean).join(" "));
    if (widget && word !== "hover" && word !== "wheel") this.focus(widget);
    if (input.kind === "pointer" && word !== "hover") this.click(widget, input);
    if (input.kind === "drag") widget.onDrag?.(this, this.pathTo(input.to.node?.key)?.at(-1), input);
    if (input.kind === "wheel" && widget) widget.scroll = Math.max(0, widget.scroll + input.dy);
    if (input.kind === "fill") this.edit(widget, input.text);
    if (input.kind === "type") for (const character of input.text) this.edit(this.focused, this.focused?.value + character);
    if (input.kind === "press") this.press(input.chord);
    if (input.kind === "expand") this.expand(widget, input.open);
    if (input.kind === "select") this.edit(widget, input.items.at(-1).name);
  }

  private edit(widget, value: string) {
    if (widget?.value === undefined) return;
    widget.value = widget.format?.(value) ?? value;
    widget.onChange?.(this, widget);
  }

  private press({ named, character, modifiers }) {
    this.selection = named === "Home" && modifiers.includes("Shift") ? this.focused?.value : "";
    if (named === "Backspace") this.edit(this.focused, this.focused.value.slice(0, -1));
    if (named === "Enter") this.focused?.onEnter?.(this, this.focused);
    this.shortcuts[[...modifiers, named ?? character].join("+")]?.(this);
  }

  private expand(widget, open: boolean) {
    set(widget, "expanded", open);
    set(widget, "collapsed", !open);
  }

  private click(clicked, input) {
    const path = this.pathTo(clicked.key);
    const [parent, widget] = clicked.role === "cell" ? path.slice(-3) : path.slice(-2);
    if (widget.role === "checkbox") {
      const on = !is(widget, "checked");
      set(widget, "checked", on);
      set(widget, "unchecked", !on);
    } else if (ITEMS.includes(widget.role)) {
      for (const sibling of parent.children.filter(({ role }) => role === widget.role)) {
        set(sibling, widget.role === "radio" ? "checked" : "selected", sibling === widget);
        if (widget.role === "radio") set(sibling, "unchecked", sibling !== widget);
      }
    } else if (is(widget, "collapsed") || is(widget, "expanded")) this.expand(widget, is(widget, "collapsed"));
    else for (const menu of path.filter((each) => each.role === "menuitem" && is(each, "expanded"))) this.expand(menu, false);
    widget.onChange?.(this, widget);
    widget.onClick?.(this, input);
  }
}
