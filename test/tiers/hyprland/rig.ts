import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { poll } from "../../../src/core/waiting.ts";
import type { Syntax } from "../../../src/platform/screen/hyprland/dispatches.ts";
import { launch } from "../../../src/system/processes.ts";
import { openFolder, type Rig, START_MS } from "../../desktop/rigs/rig.ts";

/** Nothing that costs time under emulation, and a German layout, on which Z is not where US has it. */
const OPTIONS = {
  "input:kb_layout": "de",
  "animations:enabled": false,
  "decoration:blur:enabled": false,
  "decoration:shadow:enabled": false,
  "dwindle:preserve_split": true,
  "general:gaps_out": 6,
  "render:cm_enabled": false,
  "render:use_fp16": 0,
  "xwayland:enabled": false,
  "misc:disable_hyprland_logo": true,
  "misc:disable_splash_rendering": true,
  "misc:disable_watchdog_warning": true,
  "misc:disable_hyprland_guiutils_check": true,
  "misc:enable_anr_dialog": false,
  "ecosystem:no_update_news": true,
  "ecosystem:no_donation_nag": true,
};

const WRITERS = {
  classic: {
    file: "hyprland.conf",
    option: (name: string, value: unknown) => `${name} = ${value}`,
    monitor: (name: string, mode: string, at: string, scale: number, turns: number) =>
      `monitor = ${name},${mode},${at},${scale},transform,${turns}`,
    bind: (command: string) => `bind = SUPER, Z, exec, ${command}`,
    request: (line: string) => ["keyword", ...line.split(" = ")],
  },
  lua: {
    file: "hyprland.lua",
    option: (name: string, value: unknown) =>
      `hl.config(${name.split(":").reduceRight((inner, key) => `{ ${key} = ${inner} }`, JSON.stringify(value))})`,
    monitor: (name: string, mode: string, at: string, scale: number, turns: number) =>
      `hl.monitor({ output = "${name}", mode = "${mode}", position = "${at}", scale = ${scale}, transform = ${turns} })`,
    bind: (command: string) => `hl.bind("SUPER + Z", hl.dsp.exec_cmd("${command}"))`,
    request: (line: string) => ["eval", line],
  },
};

export async function startHyprland(syntax: Syntax): Promise<Rig> {
  const [folder, write] = [openFolder(), WRITERS[syntax]];
  const bindingLog = join(folder, "binding");
  const scaled = (turns: number) => write.monitor("HEADLESS-2", "900x840", "0x0", 1.5, turns);
  const config = [
    write.monitor("Virtual-1", "800x480", "-800x-60", 1, 0),
    scaled(0),
    ...Object.entries(OPTIONS).map(([name, value]) => write.option(name, value)),
    write.bind(`echo fired >> ${bindingLog}`),
  ];
  writeFileSync(join(folder, write.file), config.join("\n"));
  const hyprland = await launch(["Hyprland", "-c", join(folder, write.file)], {
    env: { ...process.env, XDG_RUNTIME_DIR: folder, LIBSEAT_BACKEND: "seatd" },
    stdio: "ignore",
  });
  const signature = await poll(START_MS, () => (existsSync(join(folder, "hypr")) ? readdirSync(join(folder, "hypr"))[0] : undefined));
  const env = { XDG_RUNTIME_DIR: folder, WAYLAND_DISPLAY: "wayland-1", HYPRLAND_INSTANCE_SIGNATURE: signature ?? "", RIG_SYNTAX: syntax };
  // hyprctl gives up after five seconds, which is too soon under emulation.
  const control = (...words: string[]) => {
    const socket = connect(join(folder, "hypr", env.HYPRLAND_INSTANCE_SIGNATURE, ".socket.sock"));
    socket.write(`/${words.join(" ")}`);
    return text(socket).catch(String);
  };
  const untilListed = async (name: string) => {
    if (!(await poll(START_MS, async () => (await control("monitors")).includes(name) || undefined)))
      throw new Error(`Hyprland has no ${name}.`);
  };
  await untilListed("Virtual-1");
  await control("output", "create", "headless", "HEADLESS-2");
  await untilListed("HEADLESS-2");
  const errors = await control("configerrors");
  if (errors.trim()) throw new Error(errors);
  return {
    env,
    pid: hyprland.pid,
    bindingLog,
    rotate: async (degrees) => void (await control(...write.request(scaled(((360 - degrees) / 90) % 4)))),
    animate: async (on) => void (await control(...write.request(write.option("animations:enabled", on)))),
    stop: () => hyprland.stop().then(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 })),
  };
}
