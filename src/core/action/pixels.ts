// The actions that need more than a click, on text that is only pixels. Each begins after a click on that text.
import { PalpaError } from "../errors.ts";
import { parseChords } from "../model/keys.ts";
import { centreOf, has } from "../model/node.ts";
import { contains } from "../model/rectangles.ts";
import { matchesIn } from "../ocr/lines.ts";
import { readAndRemember, spotOfText } from "../ocr/locate.ts";
import { parseSelector, selectorText } from "../selector/parse.ts";
import { fillField } from "./fill.ts";
import type { Action, Interaction, Outcome } from "./request.ts";

/** The least time for which typed text is looked for. */
const READ_BACK_MS = 2000;

async function fill(interaction: Interaction): Promise<Outcome | undefined> {
  const { ctx, request, focused, spot, send } = interaction;
  const text = request.value ?? "";
  if (focused?.bounds && spot && has(focused, "editable") && contains(focused.bounds, spot.point))
    return fillField(interaction, focused, text);
  if (!text || text.includes("\n"))
    throw new PalpaError("unsupported", "In pixels, only one line of text can be read back. The text was clicked: use press and type.");
  for (const chord of parseChords("Home Shift+End")) await send({ kind: "press", chord });
  await send({ kind: "type", text });
  const isInPlace = async (): Promise<true | undefined> => {
    const { lines } = await readAndRemember(ctx, undefined);
    const matches = matchesIn(lines, { kind: "part", text });
    return matches.some(({ bounds }) => spot && Math.abs(centreOf(bounds).y - spot.point.y) < bounds.height) || undefined;
  };
  // One reading may take all of that time, and have begun before the text was drawn.
  if ((await ctx.until(Math.max(request.timeoutMs, READ_BACK_MS), isInPlace)) ?? (await isInPlace()))
    return { note: "read back from pixels" };
  throw new PalpaError("not_applied", "The text was typed, and cannot be read where it should be. Take a screenshot to see where it went.");
}

async function select({ ctx, request, send }: Interaction): Promise<Outcome> {
  for (const item of (request.value ?? "").split(" > ")) {
    const at = await spotOfText(ctx, parseSelector(`ocr=${selectorText(item.trim())}`), request.timeoutMs);
    await send({ kind: "pointer", gesture: "click", at, modifiers: [] });
  }
  return { note: "each item was clicked, and pixels do not tell what is chosen" };
}

export const IN_PIXELS: Partial<Record<Action, (interaction: Interaction) => Promise<Outcome | undefined>>> = {
  fill,
  clear: fill,
  select,
  focus: async () => ({ note: "it was clicked" }),
};
