import { describeExit } from "../call/app.ts";
import { notSeenLines } from "../format/blind-spots.ts";
import type { AppEvent } from "../model/driver.ts";
import { clip, counted, printable, quote, quoteLines } from "../text/quoting.ts";
import type { ActionResult, Effects } from "./request.ts";

export const STILL_CHANGING = "still changing: expect what should follow";

const SHOWN_EVENTS = 5;
const OUTPUT_LENGTH = 7000;

function eventLine({ kind, text, bytes, path }: AppEvent): string {
  if (kind === "file_chooser") return "a file chooser opened: answer it with the action upload";
  return `${kind.replace("_", " ")}: ${quote(clip(text, 300))}${bytes === undefined ? "" : `, ${counted(bytes, "byte")}`}${path ? `, saved as ${printable(path)}` : ""}`;
}

/** The lines that every reply to a change has in common. */
export function effectLines(effects: Effects, hasOwnNews = false): string[] {
  const { changes, events, settled, ended, app } = effects;
  const logged = Object.entries(effects.logged_errors).map(([source, count]) => counted(count, `${source} error`));
  const all = events.map(eventLine);
  const told = [...new Set(all)].map((line) => {
    const times = all.filter((each) => each === line).length;
    return times > 1 ? `${line}, ${times} times` : line;
  });
  const lines = [
    ...(effects.warnings ?? []).map((warning) => `warning: ${printable(warning)}`),
    ...(effects.url && !changes.snapshot ? [`now at ${printable(clip(effects.url, 300))}`] : []),
    ...told.slice(0, SHOWN_EVENTS),
    ...(told.length > SHOWN_EVENTS ? [`… ${told.length - SHOWN_EVENTS} more events`] : []),
    ...(changes.snapshot ? [changes.snapshot] : []),
    ...changes.changed.map((line) => `~ ${line}`),
    ...changes.appeared.map((line) => `+ ${line}`),
    ...changes.went.map((line) => `- ${line}`),
    ...(changes.omitted > 0 ? [`… ${changes.omitted} more lines changed: take a snapshot`] : []),
    ...(changes.ticking ? [`… ${counted(changes.ticking, "ticking value")} left out`] : []),
    ...(logged.length > 0 ? [`${logged.join(", ")}: see logs`] : []),
    ...(ended ? [`${app} ${describeExit(ended)}`] : []),
  ];
  if (!settled) lines.push(STILL_CHANGING);
  if (lines.length > 0 || hasOwnNews) return lines;
  return effects.not_seen ? ["no change in what was seen", ...notSeenLines(effects.not_seen)] : ["nothing changed on screen"];
}

function outputLines(output: string): string[] {
  if (output.length <= OUTPUT_LENGTH) return output ? [quoteLines(output)] : [];
  const tail = output.slice(-OUTPUT_LENGTH).split("\n").slice(1).slice(-200).join("\n") || output.slice(-OUTPUT_LENGTH);
  return ["… the earlier output is left out: read the terminal for it", quoteLines(tail)];
}

export function renderAction(result: ActionResult): string {
  const { action, target, value, note, output, exit_code, focus } = result;
  if (exit_code !== undefined) return [...outputLines(output ?? ""), `exit code ${exit_code}`].join("\n");
  const subject = target && [target.role, target.name && quote(clip(target.name, 80)), target.ref].filter(Boolean).join(" ");
  const head = ["done:", action, subject, value === undefined ? undefined : `value=${quote(clip(value, 200))}`, note && `(${note})`]
    .filter(Boolean)
    .join(" ");
  // The target's new value is in the first line already.
  const changed = result.changes.changed.filter(
    (line) => value === undefined || !line.includes(`${target?.ref} value=`) || / invalid\b/.test(line),
  );
  const isOnlyChange = [result.changes.changed, result.changes.appeared, result.changes.went].every(({ length }) => length === 0);
  const isNews = action === "press" || action === "type" || isOnlyChange;
  const moved = focus && isNews && !focus.endsWith(` ${target?.ref}`) ? [`focus: ${focus}`] : [];
  const news =
    value !== undefined || note !== undefined || (moved.length > 0 && (action === "press" || action === "type")) || action === "focus";
  return [head, ...effectLines({ ...result, changes: { ...result.changes, changed } }, news), ...moved].join("\n");
}
