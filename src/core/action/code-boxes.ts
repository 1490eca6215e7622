// A code, such as a PIN, that has a box for each character.
import type { AppContext } from "../call/app-context.ts";
import { flatten, has, type UiNode } from "../model/node.ts";
import { withRoles } from "../selector/query.ts";
import { lookAt } from "../view/snapshot.ts";
import type { Interaction } from "./request.ts";

const FEWEST_BOXES = 4;
const LONGEST_BOX = 6;

export const withoutSeparators = (code: string): string => code.replace(/[\s\-./]/g, "");

/** The boxes of a node that holds no other fields: alike, in one line, and about as wide as they are high. */
export async function codeBoxesIn(ctx: AppContext, node: UiNode): Promise<UiNode[]> {
  const fields = await withRoles(ctx, ["textbox", "spinbutton"], { scope: [node], limit: 50 });
  const first = fields[0]?.bounds;
  const isBox = (field: UiNode): boolean =>
    first !== undefined &&
    has(field, "editable") &&
    (field.value?.length ?? 0) <= 1 &&
    field.bounds?.y === first.y &&
    Math.abs(field.bounds.width - first.width) <= 1 &&
    first.width <= 2 * first.height;
  return fields.length >= FEWEST_BOXES && fields.every(isBox) ? fields : [];
}

/** The boxes of a code pass the focus on as they fill, so the text is spread over this field and the next ones. */
export async function isSpreadOverBoxes({ ctx }: Interaction, first: UiNode, text: string): Promise<boolean> {
  const fields = flatten((await lookAt(ctx)).nodes).filter((node) => has(node, "editable"));
  const boxes = fields.slice(
    Math.max(
      0,
      fields.findIndex(({ key }) => key === first.key),
    ),
  );
  const wanted = withoutSeparators(text);
  let held = "";
  for (const box of boxes) {
    if (held.length >= wanted.length || !box.value || box.value.length > LONGEST_BOX) break;
    held += box.value;
  }
  return has(first, "password") ? held.length === wanted.length : held.toLowerCase() === wanted.toLowerCase();
}
