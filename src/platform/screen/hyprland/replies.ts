import * as z from "zod";
import type { DesktopWindow, Output } from "../model/desktop.ts";

const pair = z.tuple([z.number(), z.number()]);
const workspace = z.object({ id: z.number(), name: z.string() });
const [MAXIMIZED, FULLSCREEN] = [1, 2];

export const clientsReply = z.array(
  z.object({
    address: z.string().regex(/^0x[\da-f]+$/),
    stableId: z.string().optional(),
    mapped: z.boolean(),
    hidden: z.boolean(),
    at: pair,
    size: pair,
    workspace,
    floating: z.boolean(),
    pinned: z.boolean(),
    monitor: z.number(),
    class: z.string(),
    title: z.string(),
    pid: z.number(),
    /** Once a flag, and now a mode. */
    fullscreen: z.union([z.number(), z.boolean().transform((on) => (on ? FULLSCREEN : 0))]),
    overFullscreen: z.boolean().default(false),
    /** The same, from 0.56. */
    allowedOverFullscreen: z.boolean().default(false),
  }),
);

export const monitorsReply = z.array(
  z.object({
    id: z.number(),
    name: z.string(),
    x: z.number(),
    y: z.number(),
    width: z.number(),
    height: z.number(),
    scale: z.number(),
    transform: z.number(),
    focused: z.boolean(),
    activeWorkspace: workspace,
    specialWorkspace: workspace,
  }),
);

export const activeWindowReply = z.object({ address: z.string().optional(), pid: z.number().optional() });

type Client = z.output<typeof clientsReply>[number];
type Monitor = z.output<typeof monitorsReply>[number];

/** The reply has two decimals. The real scale is a number of 120ths that divides the mode, such as 4/3 for 1.33. */
function exactScale({ scale, width, height }: Monitor): number {
  const steps = [Math.floor(scale * 120), Math.ceil(scale * 120)].filter((step) => Math.abs(step / 120 - scale) < 0.0051);
  const exact = steps.find((step) => (width * 120) % step === 0 && (height * 120) % step === 0);
  return exact ? exact / 120 : scale;
}

/** A monitor's size comes in physical pixels and before its rotation, and its position in logical ones. */
export function outputOf(monitor: Monitor): Output {
  const { name, x, y, transform, focused } = monitor;
  const scale = exactScale(monitor);
  const [width, height] = transform % 2 ? [monitor.height, monitor.width] : [monitor.width, monitor.height];
  const rect = { x, y, width: Math.round(width / scale), height: Math.round(height / scale) };
  return { name, rect, scale, transform, focused, workspace: monitor.specialWorkspace.name || monitor.activeWorkspace.name };
}

function layerOf({ workspace, floating, fullscreen, overFullscreen, allowedOverFullscreen, pinned }: Client): number {
  const within = fullscreen ? 2 : floating ? (overFullscreen || allowedOverFullscreen || pinned ? 3 : 1) : 0;
  return within + (workspace.name.startsWith("special") ? 4 : 0);
}

/** Bottom first. The reply's own `visible` is true on hidden workspaces too, so it is worked out here. */
export function windowsOf(clients: Client[], monitors: Monitor[], active: string | undefined): DesktopWindow[] {
  const open = new Set(monitors.flatMap(({ activeWorkspace, specialWorkspace }) => [activeWorkspace.id, specialWorkspace.id]));
  const filled = new Set(clients.filter(({ fullscreen, hidden }) => fullscreen && !hidden).map((client) => client.workspace.id));
  const isBehindFullscreen = (client: Client): boolean => filled.has(client.workspace.id) && layerOf(client) % 4 < 2;
  const layer = (client: Client): number =>
    layerOf({ ...client, overFullscreen: client.overFullscreen || !filled.has(client.workspace.id) });
  return clients
    .filter(({ mapped }) => mapped)
    .sort((a, b) => layer(a) - layer(b))
    .map((client) => ({
      id: client.address,
      serial: client.stableId,
      title: client.title,
      class: client.class,
      pid: client.pid > 0 ? client.pid : undefined,
      workspace: client.workspace.name,
      output: monitors.find(({ id }) => id === client.monitor)?.name,
      rect: { x: client.at[0], y: client.at[1], width: client.size[0], height: client.size[1] },
      shown: !client.hidden && (client.pinned || open.has(client.workspace.id)) && !isBehindFullscreen(client),
      focused: client.address === active,
      floating: client.floating,
      fullscreen: (client.fullscreen & FULLSCREEN) !== 0,
      maximized: client.fullscreen === MAXIMIZED,
    }));
}

const switchedOff = z.union([z.object({ int: z.literal(0) }), z.object({ bool: z.literal(false) })]);
const animationsReply = z.tuple(
  [z.array(z.object({ name: z.string(), overridden: z.boolean(), enabled: z.boolean(), speed: z.number() }))],
  z.unknown(),
);
/** An animation that the config does not set takes after its parent. */
const LINEAGES = ["windowsIn", "windowsMove"].map((name) => [name, "windows", "global"]).concat([["workspacesIn", "workspaces", "global"]]);

/** How long a window may take to reach its place, from the option `animations:enabled` and the reply to `animations`. */
export function animationMs(option: unknown, reply: unknown): number {
  const [all = []] = switchedOff.safeParse(option).success ? [] : (animationsReply.safeParse(reply).data ?? []);
  const inForce = LINEAGES.map((names) => names.flatMap((name) => all.filter((each) => each.name === name && each.overridden))[0]);
  return Math.max(0, ...inForce.map((animation) => (animation?.enabled ? 100 * animation.speed : 0)));
}
