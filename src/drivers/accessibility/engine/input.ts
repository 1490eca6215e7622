import { hasCode, PalpaError } from "../../../core/errors.ts";
import type { Delivery, DragRoute } from "../../../core/model/driver.ts";
import { BlockedByDialog, type Gesture, type Input, type Spot } from "../../../core/model/driver.ts";
import type { Chord, Modifier, NamedKey } from "../../../core/model/keys.ts";
import { centreOf, has, type Point, type UiNode } from "../../../core/model/node.ts";
import { hasValue } from "../../../core/model/read-back.ts";
import { quote } from "../../../core/text/quoting.ts";
import { pause, poll } from "../../../core/waiting.ts";
import type { Gestures } from "../../../platform/screen/gestures.ts";
import type { Engine } from "./engine.ts";
import { ancestryOf, type Entry, windowOf } from "./node-tree.ts";
import { blockerOf, reach } from "./reach.ts";
import type { NativeAction } from "./source.ts";

const FOCUS_MS = 3000;
const DOUBLE_CLICK_MS = 600;
const PIECE = /.{1,100}\n?/gsu;
const KEYS_PER_LOOK = 10;
const TAB_STOPS = 80;
const SPIN_STEPS = 200;
const SLIDER_STEPS = 2000;

const named = (key: NamedKey, ...modifiers: Modifier[]): Chord => ({ named: key, modifiers });
const SELECT_ALL: Chord = { character: "a", modifiers: ["Control"] };
const words = ({ role, name }: UiNode): string => `${role} ${quote(name)}`;

/** Delivers one input: pointer and keys as real events of the desktop, and values through the toolkit where it takes them. */
export class InputSender {
  constructor(
    private readonly engine: Engine,
    private readonly delivery: Delivery,
    /** The entry that the last `reach` gave, which a click on it need not look up again. */
    private readonly reached: Entry | undefined,
  ) {}

  async deliver(input: Input): Promise<void> {
    switch (input.kind) {
      case "pointer":
        if (input.gesture !== "hover") await this.closeCompletions(input.at);
        return this.sendAt(input.at, (gestures, pixel) => gestures.click(pixel, input.gesture, input.modifiers));
      case "drag": {
        const route: DragRoute = (moveTo) =>
          input.route(async (point) => moveTo(await this.pixelOf({ ...input.to, node: input.to.node ?? input.from.node, point })));
        return this.sendAt(input.from, (gestures, pixel) => gestures.drag(pixel, route, input.modifiers, this.delivery.signal));
      }
      case "wheel":
        return this.sendAt(input.at, (gestures, pixel) => gestures.wheel(pixel, input.dx, input.dy));
      case "focus":
        return void (await this.focus(input.node));
      case "type":
        return this.type(await this.focus(input.node), input.text, input.node);
      case "press":
        return this.press(await this.focus(input.node), input.chord);
      case "fill":
        return this.fill(input.node, input.text);
      case "expand":
        return this.expand(input.node, input.open);
      case "select":
        return this.choose(input.node, input.items);
      case "upload":
        throw new PalpaError("unsupported", "upload is for web pages. Open the program's file dialog, and fill its name field.");
      default:
        throw new PalpaError("unsupported", `This toolkit has no ${input.kind} of its own. Click instead.`);
    }
  }

  private readonly onSend = (): void => {
    this.delivery.sent = true;
  };

  private async sendAt(spot: Spot | undefined, send: (gestures: Gestures, pixel: Point) => Promise<void>): Promise<void> {
    const button = spot?.node?.role === "button" ? spot.node : undefined;
    const [gestures, pixel] = [await this.engine.mapper.gestures(button && (() => this.hasFocus(button))), await this.pixelOf(spot)];
    this.onSend();
    return send(gestures, pixel);
  }

  /** A list of completions holds the pointer, and a click outside it would only close it. */
  private async closeCompletions({ node }: Spot): Promise<void> {
    const entry = node && node.key === this.reached?.node.key ? this.reached : undefined;
    if (!entry || windowOf(entry).element.traits.includes("first-on-top")) return;
    const { entries } = await this.engine.view.look({ hidden: false, along: [] });
    const isList = ({ element }: Entry): boolean => element.items !== undefined && !element.traits.includes("hidden");
    const holders = [...entries.values()].filter(isList).map((list) => windowOf(list).element);
    if (!holders.some(({ key, role, name }) => role === "window" && !name && key !== windowOf(entry).element.key)) return;
    await this.press(await this.focus(undefined), named("Escape"));
    await this.engine.settle();
  }

  /** Acts by the toolkit's own means. False if it has none, and then nothing was sent. */
  private async act(key: string, action: NativeAction, value?: string): Promise<boolean> {
    const before = this.delivery.sent;
    this.onSend();
    const acted = await this.engine.source.act(key, action, value);
    this.delivery.sent = before || acted;
    return acted;
  }

  private async entryOf(key: string): Promise<Entry> {
    const found = await this.engine.view.locate(key);
    if (!found) throw new PalpaError("stale", "The target went just now. Take a snapshot to see what is there.");
    const blocker = blockerOf(found.entry, found.nodeTree);
    if (blocker) throw new BlockedByDialog(blocker);
    return found.entry;
  }

  private async pixelOf(spot: Spot | undefined): Promise<Point> {
    const key = spot?.node?.key ?? spot?.subject;
    const entry =
      key === undefined ? await frontWindow(this.engine) : key === this.reached?.node.key ? this.reached : await this.entryOf(key);
    return this.engine.mapper.pixelFor(
      entry,
      spot?.point ?? centreOf(entry.element.bounds ?? { x: 0, y: 0, width: 0, height: 0 }),
      this.delivery.signal,
    );
  }

  private async click(node: UiNode, gesture: Gesture = "click"): Promise<void> {
    const reached = await reach(this.engine, node.key);
    if (!reached || !("point" in reached)) throw new PalpaError("covered", `${words(node)} cannot be reached. Take a snapshot to see why.`);
    const pixel = await this.engine.mapper.pixelFor(reached.entry, reached.point, this.delivery.signal);
    this.onSend();
    await (await this.engine.mapper.gestures()).click(pixel, gesture);
    await this.engine.settle();
  }

  private async type(window: string, text: string, field?: UiNode): Promise<void> {
    const gestures = await this.engine.mapper.gestures();
    for (const [index, piece] of (text.match(PIECE) ?? []).entries()) {
      // Its answers show that a program is keeping up, and not hung.
      if (index > 0) await this.engine.source.ping();
      await gestures.type(piece, { window, signal: this.delivery.signal, onSend: this.onSend }).catch((error: unknown) => {
        if (index === 0 || !hasCode(error, "not_applied")) throw error;
        throw new PalpaError(
          "not_applied",
          "The window lost the focus, so the typing stopped part way. See what took it, and read the field.",
        );
      });
    }
    // Where the program's rest cannot be seen, as on Windows, it may still be working through its keys.
    for (let looks = 0, before: string | undefined; field && looks < text.length / KEYS_PER_LOOK - 1; looks++) {
      await this.engine.settle();
      const now = (await this.engine.view.inspect(field.key))?.value;
      if (now === before) return;
      before = now;
    }
  }

  private async press(window: string, ...chords: Chord[]): Promise<void> {
    const gestures = await this.engine.mapper.gestures();
    for (const chord of chords) await gestures.press(chord, { window, signal: this.delivery.signal, onSend: this.onSend });
  }

  private async hasFocus({ key }: UiNode): Promise<boolean> {
    const now = (await this.engine.view.locate(key))?.entry.node;
    return now !== undefined && (has(now, "focused") || has(now, "active"));
  }

  /** Gives the desktop's id of the window that then has the focus. */
  private async focus(node: UiNode | undefined): Promise<string> {
    const { source, mapper, view } = this.engine;
    if (!node) {
      const windows = [...(await view.look({ hidden: false, along: [] })).entries.values()].filter(({ above }) => !above);
      return (await mapper.focusedWindow(windows)) ?? (await mapper.raise(await frontWindow(this.engine), this.delivery.signal)).window.id;
    }
    const entry = node.key === this.reached?.node.key ? this.reached : await this.entryOf(node.key);
    // On a Wayland seat with no keyboard nothing has the focus. This plugs in palpa's, and presses no key.
    await (await mapper.desktop()).keyboard.hold([], false);
    const { window } = await mapper.raise(entry, this.delivery.signal);
    if (!entry.above || (await this.hasFocus(node))) return window.id;
    const isItem = ["row", "cell", "option", "treeitem"].includes(node.role);
    if (isItem) {
      // An item has the keys once it is the chosen one.
      await this.click(node);
      return window.id;
    }
    // A bridge would give an internal frame the focus and leave it underneath.
    if ((source.inside || node.role !== "window") && (await source.act(entry.editor.key, "focus"))) await this.engine.settle();
    else if (node.role === "textbox" || node.role === "spinbutton" || node.role === "window") await this.click(node);
    else await this.tabTo(node, window.id);
    // GTK 4 tells no focus at all while it is in a field that an app has wrapped in a widget of its own.
    const isUntold = async (): Promise<boolean> =>
      node.role === "textbox" &&
      windowOf(entry).element.traits.includes("relative") &&
      ![...(await view.look({ hidden: false })).entries.values()].some((each) => has(each.node, "focused") && each.node.role !== "generic");
    if (
      !(await poll(FOCUS_MS, async () => (await this.hasFocus(node)) || (await isUntold()) || undefined, { signal: this.delivery.signal }))
    )
      throw new PalpaError(
        "not_applied",
        `${words(node)} does not take the focus, so no key was sent. Click it, or send keys with no target.`,
      );
    // GTK selects a field's text as it gets the focus, which the first key would replace.
    if (has(node, "editable") && !has(node, "multiline")) await this.press(window.id, named("End"));
    return window.id;
  }

  private async tabTo(node: UiNode, window: string): Promise<void> {
    for (let stop = 0; stop < TAB_STOPS && !(await this.hasFocus(node)); stop++) {
      // With Control, a text area does not take the key for a character.
      await this.press(window, named("Tab", "Control"));
      await this.engine.settle();
    }
  }

  private async fill(node: UiNode, text: string): Promise<void> {
    const entry = await this.entryOf(node.key);
    if (node.role === "slider") return this.slide(entry.node, text);
    if (node.role === "spinbutton" && !has(entry.node, "editable")) return this.spin(entry.node, text);
    // Both bridges would overwrite a read-only field, and report success.
    if (!has(entry.node, "editable")) throw new PalpaError("not_editable", `${words(node)} takes no text now. Do what unlocks it first.`);
    if (node.role === "cell") return this.editCell(entry, text);
    // A program that the desktop does not list can still be filled.
    const window = await this.focus(node).catch((error: unknown) => (hasCode(error, "unsupported") ? undefined : Promise.reject(error)));
    await this.engine.settle();
    if (node.role === "spinbutton" && (await this.act(node.key, "set_value", text))) return;
    if (!(await this.act(entry.editor.key, "set_text", text))) await this.retype(window ?? (await this.focus(node)), text, node);
    // A combo box may put its own text back over one that was set, and still take keys.
    if (node.role === "combobox" && window !== undefined && text !== entry.node.value) {
      await this.engine.settle();
      if ((await this.engine.view.inspect(node.key))?.value === entry.node.value) await this.retype(window, text, node);
    }
    if (node.role !== "spinbutton" || window === undefined) return;
    await this.engine.settle();
    // Leaving the field commits it. Enter could fire the default button, so it is kept for a window that has nothing else to focus.
    await this.press(window, named("Tab"));
    await this.engine.settle();
    if (await this.hasFocus(node)) await this.press(window, named("Enter"));
  }

  private async retype(window: string, text: string, field?: UiNode): Promise<void> {
    await this.press(window, SELECT_ALL, named("Backspace"));
    await this.type(window, text, field);
  }

  private async slide(node: UiNode, text: string): Promise<void> {
    const goal = text.trim() === "" ? Number.NaN : Number(text);
    if (!Number.isFinite(goal)) throw new PalpaError("bad_input", `${words(node)} takes a number, and ${quote(text)} is none.`);
    if (await this.act(node.key, "set_value", String(goal))) return;
    const window = await this.focus(node);
    const after = async (presses: number): Promise<number> => {
      const count = Math.min(Math.abs(presses), SLIDER_STEPS);
      await this.press(window, ...Array.from({ length: count }, () => named(presses > 0 ? "ArrowRight" : "ArrowLeft")));
      await this.engine.settle();
      return Number((await this.engine.view.inspect(node.key))?.value);
    };
    const start = Number(node.value);
    if (start === goal) return;
    const direction = Math.sign(goal - start);
    const now = await after(direction);
    const step = (now - start) / direction;
    if (step) await after(Math.round((goal - now) / step));
  }

  /** A spin box that takes no text still follows its arrow keys. If it never shows the text, it is led back to where it was. */
  private async spin(node: UiNode, text: string): Promise<void> {
    const window = await this.focus(node);
    let now: UiNode | undefined = node;
    for (const [goal, key] of [
      [text, "ArrowUp"],
      [text, "ArrowDown"],
      [node.value ?? "", "ArrowUp"],
    ] as const) {
      for (const seen = new Set<string | undefined>(); now && !hasValue(goal, now) && !seen.has(now.value) && seen.size < SPIN_STEPS; ) {
        seen.add(now.value);
        await this.press(window, named(key));
        await this.engine.settle();
        now = await this.engine.view.inspect(node.key);
      }
      if (!now || hasValue(text, now)) return;
    }
  }

  private async editCell(cell: Entry, text: string): Promise<void> {
    const { mapper, view } = this.engine;
    if (cell.element.traits.includes("sheet")) return this.enterInSheet(cell, text);
    if (await this.act(cell.element.key, "set_text", text)) return;
    const table = ancestryOf(cell).find(({ element }) => element.items)?.element.key ?? "";
    const swing = windowOf(cell).element.traits.includes("first-on-top");
    const { window } = await mapper.raise(cell, this.delivery.signal);
    const editing = async (): Promise<true | undefined> =>
      (await view.locate(table))?.entry.element.traits.includes("focused") === false || undefined;
    await this.click(cell.node);
    if (!(await editing())) await this.press(window.id, named(swing ? "F2" : "Space"));
    await this.engine.settle();
    // Neither bridge says whether a cell is editable. An editor that opens takes the focus from the table.
    if (!(await poll(500, editing, { signal: this.delivery.signal })))
      throw new PalpaError("not_editable", `${words(cell.node)} opened no editor, so it is read-only. Its row is now selected.`);
    await this.retype(window.id, text);
    await this.press(window.id, named("Enter"));
  }

  private async enterInSheet(cell: Entry, text: string): Promise<void> {
    if (/[\t\n]/.test(text))
      throw new PalpaError("bad_input", "A tab or a line break would move on to another cell. Fill each cell by itself.");
    const { window } = await this.engine.mapper.raise(cell, this.delivery.signal);
    await this.click(cell.node);
    const clickedAt = Date.now();
    if (!(await poll(FOCUS_MS, async () => (await this.hasFocus(cell.node)) || undefined, { signal: this.delivery.signal })))
      throw new PalpaError("not_applied", `${words(cell.node)} did not become the current cell, so no key was sent. Take a snapshot.`);
    await this.type(window.id, text);
    await this.engine.settle();
    // Delete drops what the program offers to complete the text with, and with no text it empties the cell.
    await this.press(window.id, named("Delete"), ...(text ? [named("Enter")] : []));
    // Only the current cell tells all of its formula.
    if (!text.startsWith("=")) return;
    // Any sooner, a second click on the cell would make a double click, which opens an editor.
    await pause(Math.max(0, clickedAt + DOUBLE_CLICK_MS - Date.now()));
    await this.engine.settle();
    if (!(await this.hasFocus(cell.node))) await this.click(cell.node);
  }

  private async choose(holder: UiNode, items: UiNode[]): Promise<void> {
    await this.entryOf(holder.key);
    if (!(await this.act(items.at(-1)?.key ?? "", "choose")))
      throw new PalpaError("unsupported", `This route cannot choose in ${words(holder)}. Use keys, or open the program with inject: true.`);
  }

  private async expand(node: UiNode, open: boolean): Promise<void> {
    if (await this.act(node.key, open ? "expand" : "collapse")) return;
    await this.press(await this.focus(node), named(open ? "ArrowRight" : "ArrowLeft"));
  }
}

/** The window that a person would be working in: the top modal one, or else the active one. */
export async function frontWindow({ view }: Engine): Promise<Entry> {
  const nodeTree = await view.look({ hidden: false, along: [] });
  const shown = [...nodeTree.entries.values()].filter(
    ({ above, node, element }) => !above && !has(node, "hidden") && (element.name || element.role !== "window"),
  );
  const free = shown.filter((entry) => !blockerOf(entry, nodeTree));
  const front = free.find(({ node }) => has(node, "active")) ?? free.at(-1);
  if (!front) throw new PalpaError("not_found", "The program shows no window now. Wait for one with expect.");
  return front;
}
