import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import sharp from "sharp";
import { join as joinWords } from "shlex";
import { expect, vi } from "vitest";
import type { AppHandle } from "../../../src/frontends/library/types.ts";
import { PATIENCE_MS, type Rig, START_MS } from "../rigs/rig.ts";

// Real programs that say what reached them.

const here = (name: string) => join(import.meta.dirname, name);
const scratch = () => mkdtempSync(join(process.env.PALPA_HOME ?? "", "witness-"));
export const eventually = <T>(look: () => T) => expect.poll(look, { timeout: PATIENCE_MS, interval: 50 });
export const until = (holds: () => unknown) => vi.waitUntil(holds, { timeout: START_MS, interval: 50 });
export const MAGENTA = [255, 0, 255];
export const CYAN = [0, 255, 255];

export function terminalCommand(rig: Rig, title: string, ...command: string[]) {
  const terminal = rig.env.DISPLAY ? ["xterm", "-u8", "-fa", "DejaVu Sans Mono", "-T", title, "-e"] : ["foot", "-T", title];
  return joinWords([...terminal, ...command]);
}

export async function launchTerminal(app: AppHandle, rig: Rig, title: string) {
  const file = join(scratch(), "received");
  const { windows } = await app.window({ action: "launch", value: terminalCommand(rig, title, "sh", here("witness.sh"), file) });
  await eventually(() => existsSync(file)).toBe(true);
  return { ref: windows[0]?.ref ?? "", pid: Number(windows[0]?.props?.pid), received: () => readFileSync(file, "utf8") };
}

interface PageEvent {
  type: string;
  x: number;
  y: number;
  value?: string;
}

export async function launchChromium(app: AppHandle, rig: Rig) {
  const events: PageEvent[] = [];
  const server = createServer(async (request, response) => {
    if (request.method === "POST") events.push((await json(request)) as PageEvent);
    response.setHeader("content-type", "text/html").end(request.method === "GET" ? readFileSync(here("witness.html")) : "");
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const flags = [
    `--app=http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    `--user-data-dir=${scratch()}`,
    `--ozone-platform=${rig.env.DISPLAY ? "x11" : "wayland"}`,
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ..."no-sandbox test-type no-first-run disable-gpu disable-background-networking disable-component-update disable-extensions disable-hang-monitor password-store=basic force-color-profile=srgb ipc-connection-timeout=600"
      .split(" ")
      .map((flag) => `--${flag}`),
  ];
  const { windows } = await app.window({ action: "launch", value: joinWords(["chromium", ...flags]) });
  await until(() => events.some(({ type }) => type === "ready"));
  return {
    ref: windows[0]?.ref ?? "",
    events,
    last: (type: string) => events.findLast((event) => event.type === type),
    close: () => server.close().closeAllConnections(),
  };
}

/** The middle of the pixels that have this colour, found in the picture as it was sent. */
export async function spotOf(shot: { data?: string }, colour: number[]) {
  const { data, info } = await sharp(Buffer.from(shot.data ?? "", "base64"))
    .removeAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const [red = 0, green = 0, blue = 0] = colour;
  const near = (at: number, value: number) => Math.abs((data[at] ?? 0) - value) < 60;
  let [x, y, count] = [0, 0, 0];
  for (let pixel = 0; pixel < info.width * info.height; pixel++) {
    if (near(3 * pixel, red) && near(3 * pixel + 1, green) && near(3 * pixel + 2, blue))
      [x, y, count] = [x + (pixel % info.width), y + Math.floor(pixel / info.width), count + 1];
  }
  return count > 20 ? { x: Math.round(x / count), y: Math.round(y / count) } : undefined;
}

/** A screenshot in which the colour has stopped moving, and where it is. */
export async function sight(app: AppHandle, of: { window?: string; output?: string; region?: string }, colour = MAGENTA) {
  let before = "";
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; ) {
    const shot = await app.screenshot(of);
    const spot = await spotOf(shot, colour);
    if (spot && before === shot.data) return { shot, at: { ...spot, frame: shot.frame } };
    before = shot.data ?? "";
  }
  throw new Error(`No steady ${colour} in ${JSON.stringify(of)}.`);
}
