// Tells what went wrong in an app, and whether two faults are the same one.
import type { App } from "../core/call/app.ts";
import { describeExit } from "../core/call/app.ts";
import type { ErrorDetails, PalpaError } from "../core/errors.ts";
import { hasCode } from "../core/errors.ts";
import { startsFaultReport } from "../core/model/fault-reports.ts";
import { ITEM_ROLES } from "../core/model/node.ts";
import { clip, quote } from "../core/text/quoting.ts";
import type { AuditFinding } from "../core/view/audit.ts";
import { LAYOUT_RULES } from "../core/view/layout-audit.ts";
import type { Fault, WrittenStep } from "./model.ts";

/** Frames on the way from a fault to the signal, and those of interpreters, which are alike for every fault. */
const SYSTEM_MODULE = /lib(c|pthread|stdc\+\+|gcc_s|ffi|glib|Qt\dCore|python)[.-]|\/python[\d.]*$|_ctypes|QtCore\.|ld-linux/;

/** How many of a program's last lines may tell its crash from another. */
const MOST_LINES = 20;

/** Each item of a list has the same controls, and so the same faults. */
const IN_ITEM = new RegExp(String.raw` in (${ITEM_ROLES.join("|")}) "(\\.|[^"\\])*"`, "g");

const withoutNumbers = (text: string): string => text.replace(/0x[\da-f]+|\d+/gi, "#");

export const isOfAudit = ({ kind }: Fault): boolean => kind === "layout" || kind === "accessibility";

const keysOf = ({ key, otherKeys = [] }: Fault): string[] => [key, ...otherKeys];

export const isSameFault = (a: Fault, b: Fault): boolean => keysOf(a).some((key) => keysOf(b).includes(key));

function stackKey({ thread_stack }: ErrorDetails): string {
  const own = thread_stack?.frames.find(({ module }) => module && !SYSTEM_MODULE.test(module));
  return own ? (own.function ?? `${own.module}+${own.offset}`) : "";
}

function crashOf({ record }: App, error: PalpaError, logMark: number): Fault {
  const linesAfter = (mark: number): string[] =>
    record.logs
      .after(mark)
      .flatMap(({ source, text, time }) => (source === "stderr" && text.trim() && Date.now() - time < 3000 ? text : []));
  // The last line may be that of another process, such as a helper that complains that the program has gone.
  const caused = linesAfter(logMark).filter((text) => /^\S/.test(text) && !startsFaultReport(text));
  const said = [...new Set([...caused, ...linesAfter(0).slice(-1)])].slice(-MOST_LINES);
  const place = stackKey(error.details);
  const ending = describeExit(record.exitStatus ?? {});
  const line = error.details.thread_stack?.frames.find((frame) => frame.function === place)?.line;
  const keyWith = (text = ""): string => `${ending} ${place}:${line} ${withoutNumbers(text)}`;
  const words = [...new Set([...said.slice(0, 1), ...said.slice(-1)])].map((text) => quote(clip(text, 200))).join(" and ");
  return {
    kind: "crash",
    key: keyWith(said.at(-1)),
    otherKeys: said.slice(0, -1).map(keyWith),
    summary: [`The app ${ending}`, place && `in ${place}`, words && `after ${words}`].filter(Boolean).join(" "),
  };
}

/** The faults that an action has caused. `error` is the action's own, and `logMark` is where the app's log stood before it. */
export function faultsAfter(app: App, step: WrittenStep, error: PalpaError | undefined, logMark: number): Fault[] {
  const { record } = app;
  if (record.exitStatus) return record.failed ? [crashOf(app, record.goneError(app.name), logMark)] : [];
  if (hasCode(error, "app_hung")) {
    const place = stackKey(error.details);
    return [
      {
        kind: "hang",
        key: `hang ${place || JSON.stringify(step)}`,
        summary: `The app stopped answering${place && ` in ${place}`}`,
        check: { snapshot: {} },
      },
    ];
  }
  const faults: Fault[] = [];
  for (const { kind, text } of record.events) {
    const message = clip(text.split("\n").findLast((line) => /^\S/.test(line)) ?? text, 200);
    if (kind === "app_error")
      faults.push({
        kind,
        key: withoutNumbers(message),
        summary: `An uncaught error: ${message}`,
        check: { expect: { event: "app_error", not: true } },
      });
  }
  for (const { source, text, foreign } of record.logs.after(logMark)) {
    const [, status, method, url] = (source === "network" && !foreign && /^(5\d\d) (\w+) (\S+)/.exec(text)) || [];
    if (!url) continue;
    const { pathname } = new URL(url);
    const check = error?.details.status
      ? undefined
      : { expect: { event: "request", url: pathname.replace(/\d.*/, ""), status: Number(status), not: true } };
    faults.push({
      kind: "server_error",
      key: `${status} ${method} ${withoutNumbers(pathname)}`,
      summary: `${method} ${pathname} answered ${status}`,
      check,
    });
  }
  return faults;
}

/** One fault for each element of each finding. Its check ignores the screen's other rules. */
export function faultsOfAudit(findings: AuditFinding[]): Fault[] {
  return findings.flatMap(({ rule, summary, elements }) => {
    const ignore = [...new Set(findings.map((each) => each.rule))].filter((other) => other !== rule);
    return elements.map(
      (element): Fault => ({
        kind: rule in LAYOUT_RULES ? "layout" : "accessibility",
        key: `${rule} ${withoutNumbers(element.replace(IN_ITEM, ""))}`,
        summary: `${rule}: ${summary} ${element}`,
        check: { audit: ignore.length > 0 ? { ignore } : {} },
      }),
    );
  });
}
