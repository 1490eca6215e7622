import * as z from "zod";
import type { Rect } from "../../../core/model/node.ts";
import type { DesktopWindow, Output } from "../model/desktop.ts";

const rect = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });
const SCRATCHPAD = "__i3_scratch";

const container = z.object({
  id: z.number(),
  type: z.string(),
  name: z.string().nullish(),
  rect,
  window_rect: rect,
  deco_rect: rect,
  focused: z.boolean(),
  fullscreen_mode: z.number().nullish(),
  /** Only a window has it. */
  visible: z.boolean().optional(),
  pid: z.number().optional(),
  app_id: z.string().nullish(),
  window_properties: z.object({ class: z.string().nullish() }).optional(),
  get nodes() {
    return z.array(container).default([]);
  },
  get floating_nodes() {
    return z.array(container).default([]);
  },
});

type SwayContainer = z.output<typeof container>;
type SwayPlace = Pick<DesktopWindow, "workspace" | "output" | "floating" | "fullscreen">;

function windowOf(node: SwayContainer, place: SwayPlace): DesktopWindow {
  const { rect: outer, window_rect: inner, deco_rect: title } = node;
  const frame: Rect = { ...outer, y: outer.y - title.height, height: outer.height + title.height };
  const minimized = place.workspace === SCRATCHPAD;
  return {
    ...place,
    ...(minimized && { workspace: "scratchpad", output: undefined }),
    id: String(node.id),
    title: node.name ?? "",
    class: node.app_id ?? node.window_properties?.class ?? "",
    pid: node.pid,
    rect: { ...inner, x: outer.x + inner.x, y: outer.y + inner.y },
    frame,
    shown: node.visible === true,
    focused: node.focused,
    minimized,
  };
}

function windowsUnder(node: SwayContainer, above: SwayPlace): DesktopWindow[] {
  const place = { ...above };
  if (node.type === "output") place.output = node.name ?? undefined;
  // Every workspace claims to be fullscreen.
  else if (node.type === "workspace") place.workspace = node.name ?? "";
  else if (node.fullscreen_mode) place.fullscreen = true;
  if (node.type === "floating_con") place.floating = true;
  if (node.visible !== undefined && node.type.endsWith("con")) return [windowOf(node, place)];
  return [...node.nodes, ...node.floating_nodes].flatMap((child) => windowsUnder(child, place));
}

/** From the reply to `get_tree`, bottom first. */
export function windowsOfTree(reply: unknown): DesktopWindow[] {
  const layer = ({ floating, fullscreen }: DesktopWindow): number => (fullscreen ? 2 : Number(floating));
  return windowsUnder(container.parse(reply), { workspace: "", floating: false, fullscreen: false }).sort((a, b) => layer(a) - layer(b));
}

const outputs = z.array(
  z.object({
    name: z.string(),
    active: z.boolean(),
    rect: rect.optional(),
    scale: z.number().default(1),
    transform: z.string().default("normal"),
    current_workspace: z.string().nullish(),
    focused: z.boolean().default(false),
  }),
);

/** Sway counts degrees clockwise, and Wayland the other way. */
const TRANSFORMS = ["normal", "270", "180", "90", "flipped", "flipped-270", "flipped-180", "flipped-90"];

/** From the reply to `get_outputs`. */
export function outputsOfReply(reply: unknown): Output[] {
  return outputs
    .parse(reply)
    .flatMap(({ name, active, rect, scale, transform, current_workspace, focused }) =>
      active && rect
        ? [{ name, rect, scale, transform: Math.max(0, TRANSFORMS.indexOf(transform)), workspace: current_workspace ?? "", focused }]
        : [],
    );
}
