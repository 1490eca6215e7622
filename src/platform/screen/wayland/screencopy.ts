import { PalpaError } from "../../../core/errors.ts";
import type { Rect } from "../../../core/model/node.ts";
import { intersection, rounded } from "../../../core/model/rectangles.ts";
import { Queue } from "../../../core/waiting.ts";
import type { DesktopWindow, Output, Shot } from "../model/desktop.ts";
import { cutOut, type Framebuffer, uprightSize } from "../model/pixels.ts";
import type { WaylandConnection } from "./connection.ts";
import { type BufferShape, framebufferOf } from "./formats.ts";
import { type SharedMemory, sharedMemory } from "./syscalls.ts";
import { message } from "./wire.ts";

/** The two protocols differ only in the numbers of their events, and in one argument of `copy`. */
const OUTPUTS = { manager: "zwlr_screencopy_manager_v1", flags: 1, ready: 2, failed: 3, copyWith: [] as number[] };
const WINDOWS = { manager: "hyprland_toplevel_export_manager_v1", flags: 2, ready: 3, failed: 4, copyWith: [1] };
const [CAPTURE, WITHOUT_CURSOR, SHAPE_EVENT, UPSIDE_DOWN] = [0, 0, 0, 1];
const [FRAME, POOL, CREATE_POOL, DESTROY_BUFFER] = [{ copy: 0, destroy: 1 }, { createBuffer: 0, destroy: 1 }, 0, 0];
const OUTPUT_NAME_EVENT = 4;
/** The memory of a 4K screen is worth keeping only while screenshots follow each other. */
const KEEP_MS = 30_000;

/** The part of a picture that shows `wanted`, where the whole picture shows `whole`. */
function shotOf(buffer: Framebuffer, whole: Rect, wanted: Rect): Shot {
  const size = uprightSize(buffer);
  const [across, down] = [size.width / whole.width, size.height / whole.height];
  const scaled = {
    x: (wanted.x - whole.x) * across,
    y: (wanted.y - whole.y) * down,
    width: wanted.width * across,
    height: wanted.height * down,
  };
  const { picture, part } = cutOut(buffer, intersection(rounded(scaled), size) ?? { ...size, width: 1, height: 1 });
  return {
    picture,
    area: { x: whole.x + part.x / across, y: whole.y + part.y / down, width: part.width / across, height: part.height / down },
  };
}

/** Has the compositor copy an output or a window into memory that it shares with palpa. */
export class Screencopy {
  private readonly names = new Map<number, string>();
  private readonly queue = new Queue();
  private kept: { shape: string; memory: SharedMemory; buffer: number } | undefined;
  private idle: NodeJS.Timeout | undefined;

  constructor(private readonly wayland: WaylandConnection) {}

  async output({ name, rect, transform }: Output, area: Rect): Promise<Shot> {
    const id = await this.outputNamed(name);
    return this.copy(OUTPUTS, id, (buffer) => shotOf({ ...buffer, transform }, rect, area));
  }

  window({ id, rect }: DesktopWindow, area: Rect): Promise<Shot> {
    return this.copy(WINDOWS, Number(BigInt(id) & 0xffff_ffffn), (buffer) => shotOf({ ...buffer, transform: 0 }, rect, area));
  }

  release(): void {
    clearTimeout(this.idle);
    if (this.kept) this.wayland.send(this.kept.buffer, DESTROY_BUFFER);
    this.kept?.memory.release();
    this.kept = undefined;
  }

  private async outputNamed(name: string): Promise<number> {
    const ids = this.wayland.offered("wl_output").map((global) =>
      this.wayland.bind(global, 4, (event) => {
        if (event.opcode === OUTPUT_NAME_EVENT) this.names.set(event.object, event.text());
      }),
    );
    if (ids.some((id) => !this.names.has(id))) await this.wayland.sync();
    const id = ids.find((each) => this.names.get(each) === name);
    if (id === undefined) throw new PalpaError("unsupported", `The compositor offers no output ${name} for capture. Set capture: grim.`);
    return id;
  }

  private async copy(protocol: typeof OUTPUTS, source: number, use: (buffer: Omit<Framebuffer, "transform">) => Shot): Promise<Shot> {
    const { wayland } = this;
    const manager = wayland.bind(protocol.manager, 1);
    const leave = await this.queue.enter();
    clearTimeout(this.idle);
    const frame = wayland.create();
    let upsideDown = false;
    const step = (opcode: number, start: () => void): Promise<number[]> =>
      wayland.expecting((resolve, reject) => {
        wayland.listen(frame, (event) => {
          if (event.opcode === protocol.flags) upsideDown = (event.number() & UPSIDE_DOWN) !== 0;
          if (event.opcode === opcode) resolve(opcode === SHAPE_EVENT ? Array.from({ length: 4 }, () => event.number()) : []);
          if (event.opcode === protocol.failed)
            reject(new PalpaError("denied", "The compositor gave no picture. Check that the output is on, and run doctor."));
        });
        start();
      });
    try {
      const [format = 0, width = 0, height = 0, stride = 0] = await step(SHAPE_EVENT, () =>
        wayland.send(manager, CAPTURE, frame, WITHOUT_CURSOR, source),
      );
      const shape = { format, width, height, stride };
      const { memory, buffer } = await this.bufferFor(shape);
      await step(protocol.ready, () => wayland.send(frame, FRAME.copy, buffer, ...protocol.copyWith));
      const pixels = framebufferOf(memory.bytes, shape);
      return use(upsideDown ? { ...pixels, stride: -pixels.stride } : pixels);
    } finally {
      wayland.send(frame, FRAME.destroy);
      this.idle = setTimeout(() => this.release(), KEEP_MS).unref();
      leave();
    }
  }

  private async bufferFor(shape: BufferShape): Promise<{ memory: SharedMemory; buffer: number }> {
    if (this.kept?.shape === JSON.stringify(shape)) return this.kept;
    this.release();
    const { wayland } = this;
    const [shm, memory] = [wayland.bind("wl_shm", 1), sharedMemory(shape.stride * shape.height)];
    let pool = 0;
    const createPool = (): Buffer => {
      pool = wayland.create();
      return message(shm, CREATE_POOL, pool, memory.bytes.byteLength);
    };
    await wayland.sendWith(memory.descriptor, createPool).catch((error: unknown) => {
      memory.release();
      throw error;
    });
    this.kept = { shape: JSON.stringify(shape), memory, buffer: wayland.create() };
    wayland.send(pool, POOL.createBuffer, this.kept.buffer, 0, shape.width, shape.height, shape.stride, shape.format);
    wayland.send(pool, POOL.destroy);
    return this.kept;
  }
}
