import type { AppContext } from "../../core/call/app-context.ts";
import { withinBudget } from "../../core/limits.ts";
import { flatten, isControl } from "../../core/model/node.ts";
import { stableSelector } from "../../core/selector/stable-selector.ts";
import { lookAt } from "../../core/view/snapshot.ts";

const LISTED = 80;

const SYNTAX = `Steps, one a line. Put single quotes round text that starts with punctuation or holds ": " or " #", or in braces , [ ] { }:
- open: https://example.test/login   (or { command: program args, as: name })
- fill: { target: textbox "Email", value: '\${EMAIL}' }
- select: { target: Country, value: France }
- click: button "Sign in"
- press: Control+S
- expect: heading "Welcome"   (or { target: …, state: checked }, { text: … }, { url: … }, { event: download })
- click: { target: Accept, optional: true }   (also retry: 2, timeout_ms: 500, app: name)
Store them with scenario save name=… steps=…, then run.`;

export interface DraftControl {
  selector: string;
  role: string;
  fragile: boolean;
}

/** What it takes to write a scenario for the current screen. */
export async function draft(ctx: AppContext): Promise<{ controls: DraftControl[]; lines: string[] }> {
  const tree = await lookAt(ctx);
  const worth = flatten(tree.nodes).filter(
    (node) => isControl(node) || node.role === "heading" || node.total !== undefined || (node.id && node.role === "text"),
  );
  const controls: DraftControl[] = [];
  const lines: string[] = [];
  for (const node of worth.slice(0, LISTED)) {
    const { selector, fragile } = await stableSelector(ctx, node);
    controls.push({ selector, role: node.role, fragile });
    const line = ctx.show.withoutRefs.line(node);
    lines.push(`${selector}${line === selector ? "" : `  (${line})`}${fragile ? "  by position" : ""}`);
  }
  const shown = withinBudget(lines, (line) => line, 7000);
  const more = worth.length > shown.length ? [`… ${worth.length - shown.length} more: use find`] : [];
  return { controls, lines: [`Stable selectors in ${ctx.app.name}${tree.url ? ` at ${tree.url}` : ""}:`, ...shown, ...more, SYNTAX] };
}
