import { PalpaError } from "../../../core/errors.ts";
import type { Rect } from "../../../core/model/node.ts";
import { intersection, rounded } from "../../../core/model/rectangles.ts";
import type { Output, Shot } from "../model/desktop.ts";
import { cutOut } from "../model/pixels.ts";
import { unlessGone, type XConnection } from "./connection.ts";
import { OPCODE, pack } from "./wire.ts";

const RANDR = { GetOutputInfo: 9, GetCrtcInfo: 20, GetMonitors: 42 };
const Z_PIXMAP = 2;

type XScreen = Pick<Output, "name" | "rect" | "transform">;

export async function rectOf(x: XConnection, window: number): Promise<Rect> {
  const [size, corner] = await Promise.all([
    x.ask(OPCODE.GetGeometry, 0, pack("4", window)),
    x.ask(OPCODE.TranslateCoordinates, 0, pack("4422", window, x.root)),
  ]);
  return { x: corner.readInt16LE(12), y: corner.readInt16LE(14), width: size.readUInt16LE(16), height: size.readUInt16LE(18) };
}

async function transformOf(x: XConnection, randr: number, output: number): Promise<number> {
  const crtc = (await x.ask(randr, RANDR.GetOutputInfo, pack("44", output))).readUInt32LE(12);
  const rotation = (await x.ask(randr, RANDR.GetCrtcInfo, pack("44", crtc))).readUInt16LE(24);
  return Math.max(0, [1, 2, 4, 8].indexOf(rotation & 15));
}

async function monitorAt(x: XConnection, randr: number, info: Buffer): Promise<XScreen> {
  const [name, transform = 0] = await Promise.all([
    x.ask(OPCODE.GetAtomName, 0, info.subarray(0, 4)),
    info.length > 24 ? unlessGone(transformOf(x, randr, info.readUInt32LE(24))) : 0,
  ]);
  return {
    name: name.toString("utf8", 32, 32 + name.readUInt16LE(8)),
    rect: { x: info.readInt16LE(8), y: info.readInt16LE(10), width: info.readUInt16LE(12), height: info.readUInt16LE(14) },
    transform,
  };
}

/** RandR's monitors, or else the whole screen as one. */
export async function outputsOf(x: XConnection): Promise<XScreen[]> {
  const randr = await x.extension("RANDR");
  const reply = randr && (await unlessGone(x.ask(randr, RANDR.GetMonitors, pack("44", x.root, 1))));
  if (!randr || !reply || reply.length === 32) return [{ name: "screen", rect: await rectOf(x, x.root), transform: 0 }];
  const monitors: Promise<XScreen>[] = [];
  for (let at = 32; at < reply.length; ) {
    const end = at + 24 + 4 * reply.readUInt16LE(at + 6);
    monitors.push(monitorAt(x, randr, reply.subarray(at, end)));
    at = end;
  }
  return Promise.all(monitors);
}

export async function capture(x: XConnection, wanted: Rect): Promise<Shot> {
  const area = intersection(rounded(wanted), await rectOf(x, x.root));
  if (!area) throw new PalpaError("hidden", "That lies outside the screen. Move it into view first.");
  const { width, height } = area;
  const reply = await x.ask(OPCODE.GetImage, Z_PIXMAP, pack("422224", x.root, area.x, area.y, width, height, -1));
  if (reply[1] !== 24 && reply[1] !== 32)
    throw new PalpaError("unsupported", `The screen has ${reply[1]} bits a pixel, and palpa reads 24. Start the X server with depth 24.`);
  const pixels = new Uint32Array(reply.buffer, reply.byteOffset + 32, width * height);
  const { picture, part } = cutOut({ pixels, width, height, stride: width, redFirst: false, transform: 0 }, { x: 0, y: 0, width, height });
  return { picture, area: { ...part, x: area.x, y: area.y } };
}
