// Turns a person's raw input into steps: keys in a field become one `fill`, a menu path one `select`, and a toggle `check`.

import type { RawInput } from "../model/capabilities.ts";
import { ancestorsOf, has, isCheckable, type UiNode } from "../model/node.ts";
import { escapeVariables } from "../text/quoting.ts";
import type { PastScreen } from "./screen.ts";

export type PersonStep = Record<string, string | Record<string, string | number>>;

const LONE_MODIFIER = /(^|\+)(Control|Alt|AltGraph|Shift|Meta|CapsLock|Dead|Process)$/;
/** What a field takes for itself: characters, the caret's keys, and the clipboard. */
const EDITING =
  /^(Shift\+)?(.|Space)$|(^|\+)(Backspace|Del(ete)?|Home|End|(Arrow)?(Left|Right|Up|Down))$|^(Control|Ctrl|Meta)\+[acvxyz]$/iu;
/** What the list of a combo box is made of. */
const CHOICES = ["option", "listbox", "menu", "menuitem"];
const PICKERS = ["combobox", "slider", "spinbutton"];

const isField = (node: UiNode): boolean => has(node, "editable") || PICKERS.includes(node.role);
const isMenuItem = ({ role }: UiNode): boolean => role.startsWith("menuitem");

function variableFor(name: string): string {
  const words = name
    .toUpperCase()
    .replace(/[^A-Z0-9]+/g, "_")
    .replace(/^[_\d]+|_$/g, "");
  return `\${${words.includes("PASSWORD") ? words : [words, "PASSWORD"].filter(Boolean).join("_")}}`;
}

export class PersonSteps {
  private readonly done: PersonStep[] = [];
  /** The field that is being changed. Its step is settled only once the person does something else. */
  private field: { node: UiNode; target: string; value: string | undefined } | undefined;
  /** The menus that were opened on the way to an item. */
  private menus: string[] = [];
  /** What has been typed outside any field. A shell's command stays here until it ends, since it may turn out to take keys. */
  private typed: { text: string; isSecret: boolean; isCommand: boolean } | undefined;

  /** The steps so far, with the one that may still change. */
  get all(): PersonStep[] {
    if (this.typed) return [...this.done, { type: { value: this.typed.isSecret ? variableFor("") : escapeVariables(this.typed.text) } }];
    if (!this.field || this.field.value === this.field.node.value) return this.done;
    const { node, target, value = "" } = this.field;
    const action = node.role === "combobox" && !has(node, "editable") ? "select" : "fill";
    return [
      ...this.done,
      { [action]: { target, value: has(node, "password") && value ? variableFor(node.name) : escapeVariables(value) } },
    ];
  }

  get isEditing(): boolean {
    return this.field !== undefined;
  }

  get settled(): number {
    return this.done.length;
  }

  see(screen: PastScreen): void {
    const now = screen.nodes.find(({ key }) => key === this.field?.node.key);
    if (this.field && now) this.field.value = now.value;
  }

  async take(input: RawInput, screen: PastScreen): Promise<void> {
    this.see(screen);
    if (input.kind === "key") await this.key(input.chord, screen);
    else if (input.kind === "pointer") await this.pointer(input, screen);
    else if (input.kind === "check") await this.check(input, screen);
    else if (input.kind === "text" || input.kind === "command") this.type(input, screen);
    else if (input.kind === "answer")
      this.add(input.accepted ? { accept: input.text ? escapeVariables(input.text) : {} } : { dismiss: {} });
    else if (input.kind === "exit") this.commandEnded(input.code);
  }

  private add(step?: PersonStep): void {
    this.done.push(...this.all.slice(this.done.length), ...(step ? [step] : []));
    [this.field, this.typed, this.menus] = [undefined, undefined, []];
  }

  private type({ kind, text }: RawInput & { text: string }, { focused }: PastScreen): void {
    const [isCommand, isSecret] = [kind === "command", focused !== undefined && has(focused, "password")];
    if (isCommand || this.typed?.isCommand !== false || this.typed.isSecret !== isSecret) this.add();
    this.typed = { text: (this.typed?.text ?? "") + text + (isCommand ? "\n" : ""), isSecret, isCommand };
  }

  private commandEnded(exit_code: number): void {
    if (!this.typed?.isCommand) return;
    const submit = escapeVariables(this.typed.text.slice(0, -1));
    this.typed = undefined;
    this.add({ submit });
    if (exit_code !== 0) this.add({ expect: { exit_code } });
  }

  private async enter(node: UiNode, screen: PastScreen): Promise<void> {
    if (this.field?.node.key === node.key) return;
    this.add();
    this.field = { node, target: escapeVariables(await screen.selectorOf(node)), value: node.value };
  }

  private async key(chord: string, screen: PastScreen): Promise<void> {
    const { focused } = screen;
    if (LONE_MODIFIER.test(chord)) return;
    // A variable stands for the secret as it was in the end.
    if (this.typed?.isSecret && chord === "Backspace") return;
    if (this.menus.length > 0 && chord.startsWith("Esc")) return this.add();
    const isEnter = /^(Enter|Return)$/.test(chord);
    if (this.field?.node.role === "combobox" && CHOICES.includes(focused?.role ?? "")) return;
    if (focused && isField(focused) && (EDITING.test(chord) || (isEnter && has(focused, "multiline")))) return this.enter(focused, screen);
    this.add({ press: chord.replace(/Backtab$/, "Tab") });
  }

  private async pointer(input: RawInput & { kind: "pointer" }, screen: PastScreen): Promise<void> {
    const node = screen.controlUnder(input);
    const { gesture } = input;
    if (!node || (this.field?.node.role === "combobox" && CHOICES.includes(node.role))) return;
    if (isField(node) && gesture !== "right_click") return this.enter(node, screen);
    if (isMenuItem(node) && gesture === "click") {
      const above = ancestorsOf(node)
        .filter(isMenuItem)
        .reverse()
        .map(({ name }) => name);
      const path = [...(above.length > 0 ? above : this.menus), node.name];
      const opensMenu = has(node, "collapsed") || has(node, "expanded");
      if (opensMenu) this.add();
      if (opensMenu) this.menus = node.parent?.role === "menubar" ? [node.name] : path;
      else
        this.add(
          path.length > 1
            ? { select: { value: escapeVariables(path.join(" > ")) } }
            : { click: escapeVariables(await screen.selectorOf(node)) },
        );
      return;
    }
    const target = escapeVariables(await screen.selectorOf(node));
    if (gesture === "double_click" && isCheckable(node)) return;
    // The presses that made up a double click have been told as clicks.
    for (let press = 0; gesture === "double_click" && press < 2 && this.done.at(-1)?.click === target; press++) this.done.pop();
    const toggle = has(node, "checked") && node.role !== "radio" ? "uncheck" : "check";
    this.add({ [gesture === "click" && isCheckable(node) ? toggle : gesture]: target });
  }

  private async check(input: RawInput, screen: PastScreen): Promise<void> {
    const node = screen.controlUnder(input);
    if (!node) return;
    if (node.role === "text" && node.name) return this.add({ expect: { text: escapeVariables(node.name.trim()) } });
    const target = escapeVariables(await screen.selectorOf(node));
    if (isCheckable(node)) this.add({ expect: { target, state: has(node, "checked") ? "checked" : "unchecked" } });
    else
      this.add({ expect: node.value === undefined || has(node, "password") ? { target } : { target, value: escapeVariables(node.value) } });
  }
}
