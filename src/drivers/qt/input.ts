import { PalpaError } from "../../core/errors.ts";
import type { Delivery, Input, Spot } from "../../core/model/driver.ts";
import { throwIfCancelled } from "../../core/waiting.ts";

const windowOf = (spot: Spot | undefined): string | undefined => spot?.node?.key ?? spot?.subject;

type ProbeRequest = [method: string, args: object];

const MOST_TYPED = 200_000;
const PIECES = /.{1,200}/gsu;

/** The probe's requests for one input. A long text goes in pieces, between which the app is heard from and a cancel can stop it. */
function requestsFor(input: Input): ProbeRequest[] {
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

/** Sends an input. The probe says with each refusal whether any event had gone to the app by then. */
export async function deliver(input: Input, delivery: Delivery, tell: (...request: ProbeRequest) => Promise<void>): Promise<void> {
  const send = async (...request: ProbeRequest): Promise<void> => {
    throwIfCancelled(delivery.signal);
    const before = delivery.sent;
    delivery.sent = true;
    await tell(...request).catch((error: unknown) => {
      if (error instanceof PalpaError && error.details.delivered === false) delivery.sent = before;
      throw error;
    });
  };
  if (input.kind === "touch")
    return input.stroke((phase, frames) =>
      (phase === "press" || phase === "whole" ? send : tell)("touch", { phase, key: windowOf(input.at), frames }),
    );
  if (input.kind !== "drag") {
    for (const request of requestsFor(input)) await send(...request);
    return;
  }
  const { modifiers, from } = input;
  await send("drag", { phase: "press", key: windowOf(from), point: from.point, modifiers });
  try {
    await input.route((point) => send("drag", { phase: "move", point, modifiers }));
  } catch (error) {
    // The button must come up even after a cancel. If the app has gone there is none, and the first error says so.
    await tell("drag", { phase: "cancel", point: from.point, modifiers }).catch(() => {});
    throw error;
  }
  await tell("drag", { phase: "release", modifiers });
}
