import { PalpaError } from "../../core/errors.ts";
import type { Capture, CaptureRequest } from "../../core/model/driver.ts";
import type { Rect } from "../../core/model/node.ts";
import { intersection } from "../../core/model/rectangles.ts";
import { clip, quote } from "../../core/text/quoting.ts";
import type { Desktop, DesktopState, DesktopWindow, Output } from "../../platform/screen/model/desktop.ts";
import { keyOf, outputKey, visibilityOf } from "./nodes.ts";

export const labelOf = ({ title }: DesktopWindow): string => `window ${quote(clip(title, 80))}`;

/** Changes when a screenshot goes stale: for a window when that moves, and for an output when any window on it does. */
export function layoutOf({ windows, outputs }: DesktopState, subject: string): string {
  const screen = outputs.find((output) => outputKey(output) === subject);
  const shown = windows.filter((window) => (screen ? window.shown && intersection(window.rect, screen.rect) : keyOf(window) === subject));
  return JSON.stringify([
    outputs.map(({ name, rect, scale, transform }) => [name, rect, scale, transform]),
    shown.map((window) => [keyOf(window), window.rect]),
  ]);
}

function outputNamed({ outputs }: DesktopState, name: string | undefined): Output {
  const output = outputs.find((each) => (name === undefined ? each.focused : each.name.toLowerCase() === name.toLowerCase()));
  const found = output ?? (name === undefined ? outputs[0] : undefined);
  if (found) return found;
  const names = outputs.map((each) => each.name).join(", ") || "none";
  throw new PalpaError("not_found", `There is no output ${quote(name ?? "")}. The outputs are: ${names}.`);
}

function partOf(whole: Rect, region: Rect | undefined, label: string): Rect {
  const part = region ? intersection(whole, { ...region, x: whole.x + region.x, y: whole.y + region.y }) : whole;
  if (part) return part;
  throw new PalpaError(
    "bad_input",
    `The region lies outside ${label}, which is ${whole.width}×${whole.height}. Count from its top left corner.`,
  );
}

async function captureWindow(desktop: Desktop, state: DesktopState, window: DesktopWindow, region: Rect | undefined): Promise<Capture> {
  const [subject, label, visible] = [keyOf(window), labelOf(window), visibilityOf(state, window)];
  const area = partOf(window.rect, region, label);
  const known = { subject, label, layout: layoutOf(state, subject) };
  // The screen comes first, since only it shows the window's menus.
  if (visible !== "yes" && desktop.captureWindow) return { ...known, ...(await desktop.captureWindow(window, area)) };
  if (visible === "no")
    throw new PalpaError("hidden", `${label} is not on screen, and ${desktop.name} pictures only what is. Use window focus first.`);
  return { ...known, ...(await desktop.capture(area)), label: visible === "partly" ? `${label}, partly covered or off screen` : label };
}

/** Of what the request names, or else of the `usual` window, or else of the output with the focus. */
export async function captureOf(desktop: Desktop, state: DesktopState, request: CaptureRequest, usual?: DesktopWindow): Promise<Capture> {
  const { node, region } = request;
  const name = request.output ?? (node?.role === "region" ? node.name : undefined);
  const window = name !== undefined ? undefined : node ? state.windows.find((each) => keyOf(each) === node.key) : usual;
  if (window) return captureWindow(desktop, state, window, region);
  if (node?.role === "window") throw new PalpaError("stale", "That window has gone. List the windows to see what is there.");
  const output = outputNamed(state, name);
  const [subject, label] = [outputKey(output), `output ${output.name}`];
  return { subject, label, layout: layoutOf(state, subject), ...(await desktop.capture(partOf(output.rect, region, label))) };
}
