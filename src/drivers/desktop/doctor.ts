import { hasCode, messageOf } from "../../core/errors.ts";
import { counted } from "../../core/text/quoting.ts";
import { TIMED_OUT, within } from "../../core/waiting.ts";
import type { Check } from "../../platform/driver-module.ts";
import type { Desktop, Output } from "../../platform/screen/model/desktop.ts";
import { type Environment, findProgram } from "../../system/programs.ts";
import { holderOf } from "./clipboard.ts";

const CAPTURE_MS = 15_000;
const PERMIT_CAPTURE =
  "Switch the output on. Where Hyprland enforces permissions, allow screencopy for /usr/bin/grim in its config, and set capture: grim.";

async function captureCheck(desktop: Desktop, output: Output): Promise<Check> {
  const name = `capture of ${output.name}`;
  const shot = await within(CAPTURE_MS, desktop.capture(output.rect)).catch(messageOf);
  if (shot === TIMED_OUT) return { name, ok: false, detail: "no picture came, so a permission dialog may be open", cure: PERMIT_CAPTURE };
  if (typeof shot === "string") return { name, ok: false, detail: shot, cure: PERMIT_CAPTURE };
  // Hyprland answers a denied capture with a black picture, and no error.
  if (desktop.name === "Hyprland" && shot.picture.data.every((byte) => byte === 0))
    return { name, ok: false, detail: "the picture is all black, as a denied capture is", cure: PERMIT_CAPTURE };
  return { name, ok: true, detail: `${output.rect.width}×${output.rect.height} at scale ${output.scale}` };
}

/** Looks and captures, and sends no input. */
export async function checksOf(desktop: Desktop, env: Environment): Promise<Check[]> {
  const { windows, outputs } = await desktop.state();
  const { program, install } = holderOf(desktop);
  const [holder, lacks] = [findProgram(program, env), desktop.lacksForInput()];
  return [
    { name: "desktop", ok: true, detail: `${desktop.name}, ${counted(outputs.length, "output")}, ${counted(windows.length, "window")}` },
    ...(await Promise.all(outputs.map((output) => captureCheck(desktop, output)))),
    {
      name: "input",
      ok: lacks.length === 0,
      detail: lacks.length === 0 ? "pointer and keyboard are offered" : `${lacks.join(" and ")} not offered`,
      cure: "Run palpa outside any sandbox, or use display: private.",
    },
    {
      name: "clipboard writing",
      ok: holder !== undefined,
      detail: holder ?? `${program} not found`,
      cure: `sudo apt-get install ${install}`,
    },
  ];
}

export function failedCheck(error: unknown, env: Environment): Check {
  if (hasCode(error, "missing_dependency") && !env.DISPLAY && !env.WAYLAND_DISPLAY)
    return { name: "desktop", ok: true, detail: "none is running, so open starts a private display" };
  return { name: "desktop", ok: false, detail: messageOf(error), cure: "palpa open --driver desktop --display private" };
}
