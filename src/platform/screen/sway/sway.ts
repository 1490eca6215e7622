import type { Socket } from "node:net";
import * as z from "zod";
import { pause } from "../../../core/waiting.ts";
import { commandRefused } from "../model/commands.ts";
import type { Arrangement, DesktopListener, DesktopState, Focus, Output } from "../model/desktop.ts";
import { MessageBuffer } from "../transport/message-buffer.ts";
import { desktopGone, dial } from "../transport/unix-socket.ts";
import type { Compositor } from "../wayland/connect.ts";
import { type LayoutName, US_LAYOUT } from "../wayland/keymaps.ts";
import { swayCommand } from "./commands.ts";
import { outputsOfReply, windowsOfTree } from "./tree.ts";

const MAGIC = "i3-ipc";
const HEADER_BYTES = MAGIC.length + 8;
const MESSAGE = { command: 0, subscribe: 2, outputs: 3, tree: 4 };
/** Sway shows the old layout until the programs have redrawn, for 200 ms at most. One more change may be queued behind that. */
const REDRAW_MS = 420;
const MOVES_WINDOWS = /^\{\s*"change":\s*"(new|close|move|floating|fullscreen_mode)"/;
const results = z.array(z.object({ success: z.boolean(), error: z.string().optional() }));

/** Sway's IPC, on one connection for requests and events. */
export class Sway implements Compositor {
  readonly name = "Sway";
  private movedAt = 0;
  private readonly pending: { resolve(json: string): void; reject(error: Error): void }[] = [];

  private constructor(
    private readonly socket: Socket,
    listener: DesktopListener,
  ) {
    const receive = (message: Buffer): void => {
      const isEvent = message.readInt32LE(MAGIC.length + 4) < 0;
      if (isEvent && MOVES_WINDOWS.test(message.toString("latin1", HEADER_BYTES, HEADER_BYTES + 60))) this.movedAt = Date.now();
      if (isEvent) listener.changed?.();
      else this.pending.shift()?.resolve(message.toString("utf8", HEADER_BYTES));
    };
    const incoming = new MessageBuffer(HEADER_BYTES, (header) => HEADER_BYTES + header.readUInt32LE(MAGIC.length), receive);
    socket.on("data", (chunk) => incoming.add(chunk));
    socket.once("close", () => {
      for (const { reject } of this.pending.splice(0)) reject(desktopGone());
    });
  }

  static async connect(path: string, listener: DesktopListener): Promise<Sway> {
    const sway = new Sway(await dial(path, "SWAYSOCK"), listener);
    await sway.ask(MESSAGE.subscribe, JSON.stringify(["window", "workspace"]));
    return sway;
  }

  async state(): Promise<DesktopState> {
    const [tree, outputs] = await Promise.all([this.ask(MESSAGE.tree), this.outputs()]);
    return { windows: windowsOfTree(tree), outputs };
  }

  async outputs(): Promise<Output[]> {
    return outputsOfReply(await this.ask(MESSAGE.outputs));
  }

  async focus(): Promise<Focus | undefined> {
    return windowsOfTree(await this.ask(MESSAGE.tree)).find(({ focused }) => focused);
  }

  /** Sway looks its bindings up in the keymap of the keyboard that sent the key, so any layout does. */
  async layoutName(): Promise<LayoutName> {
    return US_LAYOUT;
  }

  async arrange(wish: Arrangement): Promise<void> {
    const failed = results.parse(await this.ask(MESSAGE.command, swayCommand(wish))).find(({ success }) => !success);
    if (wish.action !== "focus" && wish.action !== "workspace") this.movedAt = Date.now();
    if (failed) throw commandRefused(this.name, failed.error ?? "no");
  }

  async untilDrawn(): Promise<void> {
    if (Date.now() < this.movedAt + REDRAW_MS) await pause(this.movedAt + REDRAW_MS - Date.now());
  }

  close(): void {
    this.socket.destroy();
  }

  private async ask(type: number, payload = ""): Promise<unknown> {
    if (this.socket.destroyed) throw desktopGone();
    const sizes = Buffer.from(Uint32Array.of(Buffer.byteLength(payload), type).buffer);
    this.socket.write(Buffer.concat([Buffer.from(MAGIC), sizes, Buffer.from(payload)]));
    return JSON.parse(await new Promise<string>((resolve, reject) => this.pending.push({ resolve, reject })));
  }
}
