import { ancestorsOf, flatten, has, isControl, isDialog, isGridLine, type Rect, type State, type UiNode } from "../model/node.ts";
import { clip, counted, quote, quoteLines } from "../text/quoting.ts";
import { MASK, type Secrets } from "../text/secrets.ts";
import { squeeze } from "../text/squeeze.ts";
import { shownProps } from "./password-props.ts";

/** A node as a caller gets it. */
export interface Element {
  ref: string;
  role: string;
  name: string;
  value?: string;
  states: State[];
  bounds?: Rect;
  class?: string;
  id?: string;
  props?: Record<string, string>;
  /** The node as a snapshot shows it, with the row or dialog that it sits in. */
  line: string;
}

const UNSPOKEN = new Set<State>(["editable", "unchecked", "offscreen", "label", "multiline", "default"]);
const NAME_LENGTH = 160;
const TEXT_LENGTH = 400;
// A cell stands without quotes only where it cannot be taken for a separator, a ref, a note or a line of ours.
const PLAIN_CELL = /^(?!error |app |[…+~│-](?: |$))[^|"@\\\p{Cc}\p{Cf}\u2028\u2029]*$/u;

/** Puts nodes into words. With no `refFor` it gives no refs, for comparing lines or for what has gone. */
export class Presenter {
  constructor(
    private readonly refFor: ((node: UiNode) => string) | undefined,
    private readonly secrets: Secrets,
  ) {}

  get withoutRefs(): Presenter {
    return new Presenter(undefined, this.secrets);
  }

  /** Masked before it is cut, since half a secret would no longer be recognised. */
  text(text: string, length = NAME_LENGTH): string {
    return quote(clip(this.secrets.mask(text), length));
  }

  /** `button "Save" @e4` */
  brief(node: UiNode, length = NAME_LENGTH): string {
    return [node.role, node.name && this.text(squeeze(this.nameOf(node)), length), this.refFor?.(node)].filter(Boolean).join(" ");
  }

  /** The node with the row, item or dialog that it sits in. */
  placed(node: UiNode): string {
    return `${this.brief(node)}${this.containerOf(node)}`;
  }

  /** One line of a snapshot. `nameless` is for a node whose name only repeats the lines below it. */
  line(node: UiNode, nameless = false): string {
    if (node.role === "row" && node.cells) return this.row(node);
    if (node.role === "text" && isGridLine(node))
      return `${quoteLines(this.secrets.mask(node.name, node.context))}${this.details(node, "  ← ")}`;
    if (node.role === "text" && !isControl(node) && node.name.length <= TEXT_LENGTH)
      return `text ${this.text(this.nameOf(node), TEXT_LENGTH)}${this.details(node)}`;
    const ref = this.refFor ? ` ${this.refFor(node)}` : "";
    const head = nameless ? `${node.role}${ref}` : this.brief(node, isControl(node) ? NAME_LENGTH : TEXT_LENGTH);
    return `${head}${this.details(node)}`;
  }

  element(node: UiNode): Element {
    const { role, states, bounds, id } = node;
    const value = node.value === undefined ? undefined : clip(this.secrets.mask(this.valueOf(node)), 2000);
    const line = `${this.brief(node, TEXT_LENGTH)}${this.details(node)}${this.containerOf(node)}`;
    return {
      ref: this.refFor?.(node) ?? "",
      role,
      name: clip(this.secrets.mask(node.name, node.context), 2000),
      value,
      states,
      bounds,
      class: node.class,
      id,
      props: node.props && shownProps(node, node.props),
      line: this.secrets.ownWords(line),
    };
  }

  valueOf(node: UiNode): string {
    return has(node, "password") && node.value ? MASK : (node.value ?? "");
  }

  row(node: UiNode, cellLength = NAME_LENGTH): string {
    const cells = node.children?.length
      ? node.children.map((cell) => this.cellWithControls(cell, cellLength))
      : (node.cells ?? []).map((text) => this.cell(text, cellLength));
    const states = node.states.filter((state) => state !== "clickable" && !UNSPOKEN.has(state));
    const own = has(node, "clickable") || states.length > 0 ? [["row", this.refFor?.(node), ...states].filter(Boolean).join(" ")] : [];
    return [...cells, ...own].join(" | ");
  }

  cell(text: string, length = NAME_LENGTH): string {
    const shown = clip(this.secrets.mask(squeeze(text)), length);
    return PLAIN_CELL.test(shown) ? shown : quote(shown);
  }

  private cellWithControls(cell: UiNode, length: number): string {
    const inside = flatten(cell.children ?? []).filter((node) => isControl(node) || !node.children?.length);
    if (!cell.role.endsWith("cell") && !cell.role.endsWith("header")) return this.line(cell);
    if (!inside.some(isControl)) return `${this.cell(cell.name, length)}${has(cell, "checked") ? " [checked]" : ""}`;
    return inside
      .filter((node) => !has(node, "label"))
      .map((node) => (isControl(node) ? this.line(node) : this.cell(node.name, length)))
      .join(" ");
  }

  private nameOf({ name, context }: UiNode): string {
    return context ? this.secrets.mask(name, context) : name;
  }

  private containerOf(node: UiNode): string {
    const container = ancestorsOf(node).find((above) => above.cells || isDialog(above));
    return container ? ` in ${this.withoutRefs.brief(container, 80)}` : "";
  }

  private details(node: UiNode, lead = " "): string {
    const words: string[] = [];
    if (!node.name && node.id) words.push(`id=${this.text(node.id)}`);
    if (node.value !== undefined) words.push(`value=${this.text(this.valueOf(node))}`);
    words.push(...node.states.filter((state) => !UNSPOKEN.has(state)));
    for (const [name, value] of Object.entries(shownProps(node, node.props ?? {})))
      words.push(`${name}=${/^[\w.,:×+-]+$/.test(value) ? this.secrets.mask(value) : this.text(value, 100)}`);
    if (node.total !== undefined) {
      const headers = node.headers?.length ? `: ${node.headers.map((header) => this.cell(header)).join(" | ")}` : "";
      words.push(`${counted(node.total, node.headers ? "row" : "item")}${headers}`);
    }
    return words.length > 0 ? `${lead}${words.join(" ")}` : "";
  }
}
