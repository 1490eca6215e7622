import type { API } from "../../../probes/web/api.ts";
import type { Miss } from "../../../probes/web/protocol.ts";
import { PalpaError } from "../../core/errors.ts";
import type { UiNode } from "../../core/model/node.ts";

export type Api = typeof API;
export type Answer<Method extends keyof Api> = Awaited<ReturnType<Api[Method]>>;

/** A document that holds the web probe: in a browser's tab, or in a program's web view. */
export interface PageDocument {
  ask<Method extends keyof Api>(method: Method, ...args: Parameters<Api[Method]>): Promise<Answer<Method>>;
  /** Runs an expression in the page's own world, and gives the string that it resolves to. */
  evaluateInPage(source: string): Promise<string>;
  /** The probe's key for a node. */
  keyOf(node: UiNode): string;
  /** The node for one of the probe's keys. */
  inspect(key: string): Promise<UiNode | undefined>;
  /** Whether an error means that the page opened a dialog or went away. */
  isInterruption(error: unknown): boolean;
}

/** How long a page gets to draw what a key did. */
export const KEY_SETTLE_MS = 500;

export const goneError = (): PalpaError => new PalpaError("stale", "The element went just now. Take a snapshot to see what is there.");

export const swallowedError = (): PalpaError =>
  new PalpaError(
    "covered",
    "Something came over the target as the pointer reached it, so nothing was clicked. Take a snapshot to see what.",
  );

/** Throws for a click that missed. A swallowed one was never seen by the page. */
export function checkClick(miss: Miss | undefined, delivery: { sent: boolean }): void {
  if (miss === "slipped")
    throw new PalpaError("not_applied", "The target moved away between the press and the release, so it got no click. Click it again.");
  if (!miss) return;
  delivery.sent = false;
  throw swallowedError();
}

export const unfocusedError = (): PalpaError =>
  new PalpaError(
    "not_editable",
    "The target did not take the focus, so no key was sent. Click it first and give no target, or close what holds the focus.",
  );

const FORMATS: Record<string, string> = {
  date: "Write it like 2024-12-31.",
  time: "Write it like 23:59.",
  "datetime-local": "Write it like 2024-12-31T23:59.",
  month: "Write it like 2024-12.",
  week: "Write it like 2024-W52.",
  color: "Write it like #ff8800.",
  spinbutton: "Give a number within its limits, like 1.5.",
  slider: "Give a number within its limits, on one of its steps.",
};

/** Readies a field for a text, and says how that has to get in. */
export async function startFill(
  page: PageDocument,
  node: UiNode,
  text: string,
  delivery: { sent: boolean },
): Promise<"typed" | "pasted" | "set" | "stepped" | "segmented"> {
  // The probe sets a picker's value itself.
  delivery.sent = true;
  const way = await page.ask("fill", page.keyOf(node), text);
  delivery.sent = way !== undefined && way !== "unfocused" && way !== "unfit";
  if (way === "unfit")
    throw new PalpaError(
      "not_applied",
      `The field cannot hold that value, and keeps its old one. ${FORMATS[node.props?.type ?? node.role] ?? "Check its type and its limits."}`,
    );
  if (!way) throw goneError();
  if (way === "unfocused") throw unfocusedError();
  return way;
}

/** Follows the text of a fill. */
export async function endFill(page: PageDocument, node: UiNode): Promise<void> {
  if (node.role === "spinbutton") await page.ask("commitPastLimits", page.keyOf(node));
}
