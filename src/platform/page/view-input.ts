// Input for a page in a web view goes through the view's toolkit, so the page sees trusted events.

import { PalpaError } from "../../core/errors.ts";
import type { Delivery, Driver, Input, Spot } from "../../core/model/driver.ts";
import type { Chord } from "../../core/model/keys.ts";
import { ancestorsOf, type UiNode } from "../../core/model/node.ts";
import { checkClick, endFill, goneError, startFill, unfocusedError } from "./document.ts";
import { type EmbeddedPage, viewKeyOf } from "./embedded-page.ts";
import { fillSegments } from "./segments.ts";
import { stepTo } from "./stepping.ts";

/** Puts text in the field that has the focus in a view, as an input method does. */
export type Commit = (view: UiNode, text: string) => Promise<void>;

/** The event that ends an input in the page, and how often it comes. */
function lastEventOf(input: Input): [type: string, count: number] {
  if (input.kind === "type") return ["keyup", [...input.text].length];
  if (input.kind === "press") return ["keyup", 1];
  if (input.kind === "pointer" && input.gesture === "hover") return ["mousemove", 1];
  if (input.kind === "pointer") return ["mouseup", input.gesture === "double_click" ? 2 : 1];
  return [input.kind === "wheel" ? "wheel" : input.kind === "touch" ? "touchend" : "mouseup", 1];
}

export class ViewInput {
  private readonly view: UiNode;

  constructor(
    private readonly page: EmbeddedPage,
    private readonly toolkit: Pick<Driver, "input" | "reach">,
    private readonly commit: Commit | undefined,
    private readonly delivery: Delivery,
  ) {
    this.view = page.outermostView;
  }

  async deliver(input: Input, node: UiNode): Promise<void> {
    const { page, view } = this;
    const onView = (spot: Spot): Spot => (viewKeyOf(spot.node?.key) ? { point: spot.point, subject: view.key } : spot);
    const select = input.kind === "pointer" && node.role === "option" && ancestorsOf(node).find(({ native }) => native?.includes("select"));
    if (select && "inOpenSelect" in node) return this.choose(select, [node]);
    if (input.kind === "select") return this.choose(node, input.items);
    if (input.kind === "drag") return this.send({ ...input, from: onView(input.from), to: onView(input.to) });
    const clicked = input.kind === "pointer" && input.gesture !== "hover" ? node : undefined;
    if ("at" in input && input.at) return this.send({ ...input, at: onView(input.at) }, clicked);
    if (input.kind === "expand") return this.expand(node);
    if (input.kind !== "fill" && input.kind !== "type" && input.kind !== "press" && input.kind !== "focus")
      throw new PalpaError(
        "unsupported",
        `A page in a web view takes no ${input.kind}. Click the control, and accept the dialog that opens.`,
      );
    await this.toolkit.input({ kind: "focus", node: view }, { ...this.delivery });
    if (input.kind === "fill") return this.fill(node, input.text);
    const isFocused = await page.ask("focus", page.keyOf(node), input.kind === "type");
    if (isFocused === undefined) throw goneError();
    if (input.kind === "focus") return;
    if (!isFocused) throw unfocusedError();
    await this.send({ ...input, node: view });
  }

  /** Also for an input with no target, which goes to whatever has the focus. */
  async send(input: Input, clicked?: UiNode): Promise<void> {
    await this.awaitingEvents(lastEventOf(input), () => this.toolkit.input(input, this.delivery), clicked);
  }

  /** Input crosses to the page's process by itself, and may arrive after a later script. */
  private async awaitingEvents([type, count]: [string, number], send: () => Promise<void>, clicked?: UiNode): Promise<void> {
    await this.page.ask("expectInput", type, clicked && this.page.keyOf(clicked));
    await send();
    // A page that has opened a dialog or gone away has had its input.
    const miss = await this.page
      .ask("inputArrived", count)
      .catch((error: unknown) => (error instanceof PalpaError ? undefined : Promise.reject(error)));
    checkClick(miss, this.delivery);
  }

  private press(chord: Chord): Promise<void> {
    return this.send({ kind: "press", node: this.view, chord });
  }

  private async choose(select: UiNode, items: UiNode[]): Promise<void> {
    const { page } = this;
    if (await page.ask("isOpen", page.keyOf(select))) await this.press({ named: "Escape", modifiers: [] });
    for (const item of items) {
      this.delivery.sent = true;
      if (!(await page.ask("choose", page.keyOf(select), page.keyOf(item)))) throw goneError();
    }
  }

  private async expand(node: UiNode): Promise<void> {
    const key = await this.page.ask("expander", this.page.keyOf(node));
    const inner = key ? await this.page.reach({ ...node, key }, undefined) : undefined;
    const outer = inner && "point" in inner ? await this.toolkit.reach(this.page.view, inner.point) : undefined;
    if (!outer || !("point" in outer))
      throw new PalpaError("covered", "The arrow of the branch cannot be clicked. Take a snapshot to see what covers it.");
    await this.send({ kind: "pointer", gesture: "click", at: { point: outer.point, subject: this.view.key }, modifiers: [] });
  }

  private async fill(node: UiNode, text: string): Promise<void> {
    const { page, commit, delivery } = this;
    const way = await startFill(page, node, text, delivery);
    if (way === "set") return;
    if (way === "stepped") return stepTo(page, node, text.trim(), delivery.signal, (named) => this.press({ named, modifiers: [] }));
    if (way === "segmented") return fillSegments(page, node, text.trim(), delivery, (chord) => this.press(chord));
    if (way === "pasted") await this.press({ character: "a", modifiers: ["Control"] });
    if (!text) return this.press({ named: "Delete", modifiers: [] });
    if (way === "pasted" && (await page.ask("paste", page.keyOf(node), text))) return;
    if (commit) await this.awaitingEvents(["keyup", 1], () => commit(this.view, text));
    else await page.ask("insertText", text);
    await endFill(page, node);
  }
}
