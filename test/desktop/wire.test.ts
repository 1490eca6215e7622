import fc from "fast-check";
import sharp from "sharp";
import { expect, test } from "vitest";
import { carryOut } from "../../src/platform/screen/arrangement.ts";
import { cutOut, uprightSize } from "../../src/platform/screen/model/pixels.ts";
import { swayCommand } from "../../src/platform/screen/sway/commands.ts";
import { MessageBuffer } from "../../src/platform/screen/transport/message-buffer.ts";
import { framebufferOf } from "../../src/platform/screen/wayland/formats.ts";
import { message, WaylandEvent } from "../../src/platform/screen/wayland/wire.ts";

test("Wayland messages come out as they went in, wherever the stream is cut", () => {
  const messages = fc.array(fc.array(fc.oneof(fc.nat(2 ** 32 - 1), fc.string({ unit: "binary" }))));
  const survives = fc.property(messages, fc.integer({ min: 1, max: 50 }), (sent, step) => {
    const received: unknown[] = [];
    const take = (bytes: Buffer) => {
      const event = new WaylandEvent(bytes);
      received.push(sent[event.object]?.map((arg) => (typeof arg === "number" ? event.number() : event.text())));
    };
    const incoming = new MessageBuffer(8, (header) => header.readUInt16LE(6), take);
    const stream = Buffer.concat(sent.map((args, index) => message(index, 3, ...args)));
    for (let at = 0; at < stream.length; at += step) incoming.add(stream.subarray(at, at + step));
    expect(received).toEqual(sent);
  });
  fc.assert(survives, { seed: 1, numRuns: 500 });
});

test.for([0, 1, 2, 3, 4, 5, 6, 7])("a buffer with transform %i is set upright", async (transform) => {
  const upright = Buffer.from(Array.from({ length: 5 * 3 * 3 }, (_, index) => index));
  const flipped = await sharp(upright, { raw: { width: 5, height: 3, channels: 3 } })
    .flop(transform >= 4)
    .raw()
    .toBuffer();
  const { data, info } = await sharp(flipped, { raw: { width: 5, height: 3, channels: 3 } })
    .rotate(-90 * (transform % 4))
    .raw()
    .toBuffer({ resolveWithObject: true });
  const shape = { ...info, format: Buffer.from("BG24").readUInt32LE(), stride: 3 * info.width };
  const buffer = { ...framebufferOf(new Uint8Array(data).buffer, shape), transform };
  expect(cutOut(buffer, uprightSize(buffer)).picture.data).toEqual(upright);
});

test.for([
  ["XB24", 0x00_30_20_10],
  ["AR30", (0x10 << 22) | (0x20 << 12) | (0x30 << 2)],
  ["XB30", (0x30 << 22) | (0x20 << 12) | (0x10 << 2)],
] as const)("the pixel format %s gives its colour", ([code, pixel]) => {
  const shape = { format: Buffer.from(code).readUInt32LE(), width: 1, height: 1, stride: 4 };
  const buffer = { ...framebufferOf(Uint32Array.of(pixel).buffer, shape), transform: 0 };
  expect([...cutOut(buffer, uprightSize(buffer)).picture.data]).toEqual([0x10, 0x20, 0x30]);
});

test("a window that gets its title bar while it is moved still ends where it should", async () => {
  const placed = (x, y, title) => ({
    id: "1",
    title: "late",
    frame: { x, y, width: 300, height: 200 + title },
    rect: { x, y: y + title, width: 300, height: 200 },
  });
  let window = placed(0, 0, 0);
  const desktop = {
    name: "Sway",
    processes: async () => [],
    state: async () => ({ windows: [window], outputs: [] }),
    async arrange(wish) {
      const [x, y] = swayCommand(wish).split(" ").slice(-2).map(Number);
      window = placed(x, y, 27);
    },
  };
  expect((await carryOut(desktop, { action: "move", window, x: 30, y: 40 }, 0)).rect).toMatchObject({ x: 30, y: 40 });
});
