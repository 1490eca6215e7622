import type { AppContext } from "../call/app-context.ts";
import { ancestorsOf, type UiNode } from "../model/node.ts";
import { withRoles } from "../selector/query.ts";
import { foldName } from "../text/names.ts";
import { checkActionable } from "./actionability.ts";
import { CLICKABLE } from "./pointer.ts";

const ABOUT_CONSENT = /cookie|consent|gdpr|privacy|onetrust|didomi|datenschutz/i;
/** The answer that gives away least comes first. */
const ANSWERS = [
  /^(reject|decline|deny|refuse|disagree|(alle )?ablehnen|(tout )?refuser|rechazar)|necessary|essential|notwendig/,
  /^(close|dismiss|got it|ok(ay)?|i understand|no thanks|×|✕)$/,
  /^(i )?(accept|agree|allow|(alle )?akzeptieren|(tout )?accepter|aceptar)/,
];

function isInBanner(button: UiNode): boolean {
  const around = ancestorsOf(button).filter(({ role }) => role !== "window" && role !== "main");
  return /cookie/i.test(button.name) || around.some((node) => ABOUT_CONSENT.test([node.name, node.id, node.class, node.cells].join(" ")));
}

/** Answers a consent banner, where there is one. Gives the button that it clicked. */
export async function dismissBanner(ctx: AppContext): Promise<string | undefined> {
  const buttons = (await withRoles(ctx, ["button", "link"])).filter(isInBanner);
  const [button] = ANSWERS.flatMap((answer) => buttons.filter(({ name }) => answer.test(foldName(name))));
  const at = button && (await checkActionable(ctx, button, CLICKABLE)).spot;
  if (!at) return undefined;
  await ctx.send({ kind: "pointer", gesture: "click", at, modifiers: [] }, 0);
  return ctx.show.withoutRefs.brief(button);
}
