import type { Input } from "../model/driver.ts";
import type { UiNode } from "../model/node.ts";
import { counted } from "../text/quoting.ts";
import type { Presenter } from "./presenter.ts";

/** An input in a few words. Text is only counted, since it may be a password. */
export function inputWords(input: Input, show: Presenter): string {
  const on = (node: UiNode | undefined, word: string): string => (node ? ` ${word} ${show.brief(node, 60)}` : "");
  switch (input.kind) {
    case "pointer":
      return `${input.gesture}${on(input.at.node, "on")}`;
    case "drag":
      return `drag${on(input.from.node, "of")}`;
    case "touch":
      return `touch${on(input.at.node, "on")}`;
    case "wheel":
      return `scroll${on(input.at?.node, "on")}`;
    case "fill":
    case "type":
      return `${input.kind} of ${counted([...input.text].length, "character")}${on(input.node, "into")}`;
    case "press":
      return `press of ${[...input.chord.modifiers, "named" in input.chord ? input.chord.named : "a character"].join("+")}`;
    default:
      return `${input.kind}${on(input.node, "on")}`;
  }
}
