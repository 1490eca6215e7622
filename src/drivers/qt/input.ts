import { PalpaError } from "../../core/errors.ts";
import type { Input, Spot } from "../../core/model/driver.ts";

const windowOf = (spot: Spot | undefined): string | undefined => spot?.node?.key ?? spot?.subject;

type ProbeRequest = [method: string, args: object];

const MOST_TYPED = 200_000;
const PIECES = /.{1,200}/gsu;

/** The probe's requests for one input. A long text goes in pieces, between which the app is heard from and a cancel can stop it. */
export function requestsFor(input: Input): ProbeRequest[] {
  if (input.kind !== "type") return [requestFor(input)];
  if (input.text.length > MOST_TYPED) throw new PalpaError("too_large", "That is too much to type key by key. Use fill.");
  const pieces = input.text.replaceAll("\r\n", "\n").match(PIECES) ?? [""];
  return pieces.map((text, index) => ["keys", { key: input.node?.key, text, goesOn: index > 0 }]);
}

function requestFor(input: Input): ProbeRequest {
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
