import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { messageOf, PalpaError } from "../../../core/errors.ts";
import type { Rect } from "../../../core/model/node.ts";
import { rounded } from "../../../core/model/rectangles.ts";
import { type Environment, requireProgram } from "../../../system/programs.ts";
import type { Output, Shot } from "../model/desktop.ts";

/** For a compositor that permits capture by program, and knows `grim` but not Node. */
export async function captureWithGrim(env: Environment, { scale }: Output, wanted: Rect): Promise<Shot> {
  const area = rounded(wanted);
  const args = ["-t", "ppm", "-s", String(scale), "-g", `${area.x},${area.y} ${area.width}x${area.height}`, "-"];
  const options = { env, encoding: "buffer", maxBuffer: 512 * 1024 * 1024, timeout: 30_000 } as const;
  const { stdout } = await promisify(execFile)(requireProgram("grim", "grim", env), args, options).catch((error: unknown) => {
    throw new PalpaError("denied", `grim gave no picture: ${messageOf(error).trim()}. Run doctor.`);
  });
  const [header = "", width, height] = /^P6\s(\d+)\s(\d+)\s255\s/.exec(stdout.toString("latin1", 0, 40)) ?? [];
  return { area, picture: { format: "rgb", data: stdout.subarray(header.length), width: Number(width), height: Number(height) } };
}
