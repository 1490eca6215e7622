import { ReleaseOnExit } from "../transport/release-on-exit.ts";
import type { WaylandConnection } from "./connection.ts";
import { descriptorOf } from "./syscalls.ts";

const CAPABILITIES_EVENT = 0;
const CAPABILITY = { pointer: 1, keyboard: 2 };

type Device = keyof typeof CAPABILITY;

/** Milliseconds on the clock that the compositor's own events use. */
export function eventTime(): number {
  return Number((process.hrtime.bigint() / 1_000_000n) & 0xffff_ffffn);
}

/** Where the virtual devices plug in. Each is made on first use, so looking at a desktop changes nothing on it. */
export class Seat {
  private capabilities = 0;
  private releaseOnExit: ReleaseOnExit | undefined;
  private readonly releases = new Map<Device, Buffer[]>();

  constructor(
    readonly wayland: WaylandConnection,
    private readonly untilProgramsRest: () => Promise<unknown>,
  ) {}

  get id(): number {
    return this.wayland.bind("wl_seat", 1, (event) => {
      if (event.opcode === CAPABILITIES_EVENT) this.capabilities = event.number();
    });
  }

  /** Makes a device through the first request of its manager, and gives its id. */
  async plugIn(kind: Device, manager: string, prepare?: (device: number) => Promise<void>): Promise<number> {
    const { wayland, id } = this;
    const factory = wayland.bind(manager, 1);
    await wayland.sync();
    const isFirstOfItsKind = !(this.capabilities & CAPABILITY[kind]);
    const device = wayland.create();
    wayland.send(factory, 0, id, device);
    await prepare?.(device);
    await wayland.sync();
    // Programs listen to a kind of device only once they have heard that the seat has one.
    if (isFirstOfItsKind) await this.untilProgramsRest();
    return device;
  }

  /** A compositor keeps a button down when the client that pressed it dies, so these are sent for it. */
  ifKilled(kind: Device, requests: Buffer[]): void {
    if (this.wayland.socket.destroyed) return;
    this.releaseOnExit ??= new ReleaseOnExit(descriptorOf(this.wayland.socket));
    this.releaseOnExit.set(Buffer.concat([...this.releases.set(kind, requests).values()].flat()));
  }

  /** What is still down is released as if palpa had been killed. */
  close(): void {
    if ([...this.releases.values()].flat().length > 0) this.releaseOnExit?.send();
    else this.releaseOnExit?.cancel();
  }
}
