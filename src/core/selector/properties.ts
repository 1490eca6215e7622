import type { AppContext } from "../call/app-context.ts";
import { PalpaError } from "../errors.ts";
import type { UiNode } from "../model/node.ts";
import { STATES } from "../model/node.ts";
import { toolkitProperties } from "./match.ts";
import type { Selector, SelectorPart } from "./parse.ts";
import { query } from "./query.ts";

async function isKnown(ctx: AppContext, part: SelectorPart, property: string): Promise<boolean> {
  const knows = ctx.app.driver.knowsProperty?.bind(ctx.app.driver);
  if (knows) return ctx.ask(() => knows(property));
  const holders = async (of: SelectorPart): Promise<UiNode[]> =>
    (await query(ctx, { source: "", parts: [{ ...of, conditions: [], nth: undefined }] }, { hidden: true, props: [property] })).nodes;
  const hasIt = (node: UiNode): boolean => node.props?.[property] !== undefined;
  const own = await holders(part);
  // With no such element the property decides nothing.
  return own.length === 0 || own.some(hasIt) || (await holders({ conditions: [] })).some(hasIt);
}

/** Refuses a selector that tests a property which the toolkit does not know, since such a test always gives the same answer. */
export async function checkProperties(ctx: AppContext, selector: Selector): Promise<void> {
  for (const part of selector.parts)
    for (const property of toolkitProperties(part))
      if (!(await isKnown(ctx, { ...part, ref: undefined }, property))) {
        const hint = STATES.some((state) => state === property)
          ? `Write the state as [${property}] or [!${property}].`
          : "Use read what=props to see an element's properties.";
        throw new PalpaError(
          "bad_input",
          `${selector.source} tests the property ${property}, which ${ctx.app.name} does not know. ${hint}`,
        );
      }
}

/** Refuses a selector with a role that nothing in this kind of app can have. */
export function checkRoles({ app }: AppContext, { parts }: Selector): void {
  const { roles } = app.driver;
  const foreign = roles && parts.find(({ role }) => role && !roles.includes(role))?.role;
  if (foreign)
    throw new PalpaError("bad_input", `Nothing in a ${app.kind} is ever a ${foreign}, so this checks nothing. Name its text alone.`);
}
