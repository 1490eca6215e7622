import type { Dialog } from "playwright-core";
import type { Filter, Input } from "../../core/model/driver.ts";
import { flatten, type UiNode } from "../../core/model/node.ts";

let lastDialog = 0;

/** An alert, a confirm, a prompt or a "leave this page?" of the browser's own, as nodes. */
export class NativeDialog {
  readonly message: string;
  private readonly key = `dialog${++lastDialog}#`;
  private text: string;

  constructor(
    readonly dialog: Dialog,
    private readonly onAnswer: () => void,
  ) {
    this.text = dialog.defaultValue();
    this.message = dialog.message() || (dialog.type() === "beforeunload" ? "Leave this page? Changes may not be saved." : "");
  }

  node(): UiNode {
    const { key, message } = this;
    const type = this.dialog.type();
    const button = (name: string): UiNode => ({ key: key + name, role: "button", name, states: [] });
    const field: UiNode = { key: `${key}field`, role: "textbox", name: message, value: this.text, states: ["editable", "focused"] };
    const children = [...(type === "prompt" ? [field] : []), button("OK"), ...(type === "alert" ? [] : [button("Cancel")])];
    return {
      key,
      role: type === "alert" ? "alertdialog" : "dialog",
      name: message,
      class: type,
      states: ["modal"],
      native: ["answer"],
      children,
    };
  }

  nodes(): UiNode[] {
    return flatten([this.node()]);
  }

  matching({ roles, words, scope, id, css }: Filter): UiNode[] {
    const inScope = (node: UiNode): boolean => !scope || (node.parent !== undefined && scope.some(({ key }) => key === this.key));
    const fits = (node: UiNode): boolean =>
      (!roles || roles.includes(node.role)) && words.every((word) => node.name.toLowerCase().replaceAll("&", "").includes(word));
    return id || css ? [] : this.nodes().filter((node) => inScope(node) && fits(node));
  }

  /** False where the input is not for this dialog. */
  async take(input: Input): Promise<boolean> {
    const node = input.kind === "pointer" ? input.at.node : "node" in input ? input.node : undefined;
    if (node && !node.key.startsWith(this.key)) return false;
    const pressed = input.kind === "press" && "named" in input.chord ? input.chord.named : undefined;
    if (input.kind === "answer") await this.answer(input.accept, input.text);
    else if (input.kind === "pointer" && node?.role === "button") await this.answer(node.name === "OK");
    else if (pressed === "Enter" || pressed === "Escape") await this.answer(pressed === "Enter");
    else if (this.dialog.type() !== "prompt") return false;
    else if (input.kind === "fill" || input.kind === "type") this.text = (input.kind === "type" ? this.text : "") + input.text;
    else return false;
    return true;
  }

  private async answer(accept: boolean, text = this.text): Promise<void> {
    this.onAnswer();
    // This fails only where the dialog has gone already.
    await (accept ? this.dialog.accept(text) : this.dialog.dismiss()).catch(() => {});
  }
}
