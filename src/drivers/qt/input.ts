import type { Input, Spot } from "../../core/driver.ts";
import { PalpaError } from "../../core/errors.ts";

const windowOf = (spot: Spot | undefined): string | undefined => spot?.node?.key ?? spot?.subject;

/** The probe's request for one input. */
export function requestFor(input: Input): [method: string, args: object] {
  switch (input.kind) {
    case "pointer":
      return [
        "pointer",
        {
          key: windowOf(input.at),
          point: input.at.point,
          corner: input.at.node?.bounds,
          gesture: input.gesture,
          modifiers: input.modifiers,
        },
      ];
    case "drag":
      return ["drag", { key: windowOf(input.from), from: input.from.point, to: input.to.point, modifiers: input.modifiers }];
    case "wheel":
      return ["wheel", { key: windowOf(input.at), point: input.at?.point, dx: input.dx, dy: input.dy }];
    case "focus":
      return ["keys", { key: input.node.key }];
    case "type":
      return ["keys", { key: input.node?.key, text: input.text }];
    case "press":
      return ["keys", { key: input.node?.key, ...input.chord }];
    case "fill":
      return ["fill", { key: input.node.key, text: input.text }];
    case "select":
      return ["native", { key: input.node.key, action: "select", item: input.items.at(-1)?.key }];
    case "toggle":
      return ["native", { key: input.node.key, action: "toggle" }];
    case "expand":
      return ["native", { key: input.node.key, action: "expand", open: input.open }];
    default:
      throw new PalpaError(
        "unsupported",
        `A Qt program takes no ${input.kind}. Open its dialog, and accept that with the path or text as the value.`,
      );
  }
}
