import type { Rect, State, UiNode } from "../../core/model/node.ts";
import { intersection, without } from "../../core/model/rectangles.ts";
import type { DesktopState, DesktopWindow, Output } from "../../platform/screen/model/desktop.ts";

/** X11 and Hyprland give the id of a closed window to a new one. */
export const keyOf = ({ id, pid, serial }: DesktopWindow): string => `window ${id} ${pid} ${serial}`;
export const outputKey = ({ name }: Output): string => `output ${name}`;
export const areaOf = ({ width, height }: Rect): number => width * height;

/** The parts of a window that are on an output and under no other window. */
export function visibleParts({ windows, outputs }: DesktopState, window: DesktopWindow): Rect[] {
  const onScreen = window.shown ? outputs.flatMap(({ rect }) => intersection(rect, window.rect) ?? []) : [];
  const above = windows.slice(windows.indexOf(window) + 1).filter(({ shown }) => shown);
  return above.reduce((parts, cover) => parts.flatMap((part) => without(part, cover.frame ?? cover.rect)), onScreen);
}

export function visibilityOf(state: DesktopState, window: DesktopWindow): "yes" | "partly" | "no" {
  const seen = visibleParts(state, window).reduce((sum, part) => sum + areaOf(part), 0);
  return seen === 0 ? "no" : seen < areaOf(window.rect) ? "partly" : "yes";
}

function textsOf(values: Record<string, string | number | undefined>): Record<string, string> {
  return Object.fromEntries(Object.entries(values).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]])));
}

const placeOf = ({ x, y, width, height }: Rect): Record<string, string> => ({ at: `${x},${y}`, size: `${width}×${height}` });

export function windowNode(state: DesktopState, window: DesktopWindow, withPlace = true): UiNode {
  const { id, pid, workspace, output, rect, shown, focused, floating, fullscreen, minimized, maximized } = window;
  const flags: Partial<Record<State, boolean>> = { active: focused, focused, floating, fullscreen, minimized, maximized, hidden: !shown };
  return {
    key: keyOf(window),
    role: "window",
    name: window.title,
    id,
    class: window.class,
    bounds: rect,
    states: (Object.keys(flags) as State[]).filter((flag) => flags[flag]),
    props: textsOf({
      id,
      class: window.class,
      pid,
      workspace,
      output,
      visible: visibilityOf(state, window),
      ...(withPlace && placeOf(rect)),
    }),
  };
}

function outputNode(output: Output): UiNode {
  const { name, rect, scale, transform, workspace } = output;
  const turned = { rotation: (360 - 90 * (transform % 4)) % 360, flipped: transform >= 4 ? "yes" : undefined };
  const props = textsOf({ class: "output", ...placeOf(rect), scale: Number(scale.toFixed(4)), ...turned, workspace });
  return { key: outputKey(output), role: "region", name, id: name, class: "output", bounds: rect, states: [], props };
}

/** The windows from the top of the stack, then the outputs, then the pointer. */
export function nodesOf(state: DesktopState): UiNode[] {
  const { windows, outputs, pointer } = state;
  return [
    ...windows.map((window) => windowNode(state, window)).reverse(),
    ...outputs.map(outputNode),
    ...(pointer ? [{ key: "pointer", role: "status", name: "pointer", value: `${pointer.x},${pointer.y}`, states: [] }] : []),
  ];
}
