import { connect, type Socket } from "node:net";
import { join } from "node:path";
import * as z from "zod";
import { pause } from "../../../core/waiting.ts";
import { commandRefused } from "../model/commands.ts";
import type { Arrangement, DesktopListener, DesktopState, Focus, Output } from "../model/desktop.ts";
import { desktopGone, dial } from "../transport/unix-socket.ts";
import type { Compositor } from "../wayland/connect.ts";
import { type LayoutName, US_LAYOUT } from "../wayland/keymaps.ts";
import { hyprlandDispatches, type Syntax } from "./dispatches.ts";
import { activeWindowReply, animationMs, clientsReply, monitorsReply, outputOf, windowsOf } from "./replies.ts";

const MOVES_WINDOWS = /^(openwindow|closewindow|movewindow|workspace|activespecial|fullscreen|changefloatingmode)>>/m;
const LONGEST_ANIMATION_MS = 3000;
const point = z.object({ x: z.number(), y: z.number() });
const lock = z.object({ locked: z.boolean() });
const option = z.object({ str: z.string() });

/** Hyprland's two sockets: one takes a request a connection, and the other tells of changes. */
export class Hyprland implements Compositor {
  readonly name = "Hyprland";
  private movedAt = 0;

  private constructor(
    private readonly folder: string,
    private readonly events: Socket,
    listener: DesktopListener,
  ) {
    events.on("data", (lines) => {
      if (MOVES_WINDOWS.test(String(lines))) this.movedAt = Date.now();
      listener.changed?.();
    });
  }

  static async connect(folder: string, listener: DesktopListener): Promise<Hyprland> {
    return new Hyprland(folder, await dial(join(folder, ".socket2.sock"), "HYPRLAND_INSTANCE_SIGNATURE and XDG_RUNTIME_DIR"), listener);
  }

  async state(): Promise<DesktopState> {
    const [clients, monitors, active, pointer] = await this.read("clients", "monitors", "activewindow", "cursorpos");
    const screens = monitorsReply.parse(monitors);
    return {
      windows: windowsOf(clientsReply.parse(clients), screens, activeWindowReply.parse(active).address),
      outputs: screens.map(outputOf),
      pointer: point.parse(pointer),
    };
  }

  async outputs(): Promise<Output[]> {
    return monitorsReply.parse((await this.read("monitors"))[0]).map(outputOf);
  }

  /** A window stays the active one under a lock screen, which then gets the keys. */
  async focus(): Promise<Focus | undefined> {
    const [active, locked] = await this.read("activewindow", "locked");
    const { address, pid } = activeWindowReply.parse(active);
    return address && !lock.parse(locked).locked ? { id: address, pid } : undefined;
  }

  /** Bindings go by the first layout of the config, whichever is in use. */
  async layoutName(): Promise<LayoutName> {
    const options = await this.read("getoption input:kb_layout", "getoption input:kb_variant");
    const [layout, variant = ""] = options.map((reply) => /^[\w-]*/.exec(option.safeParse(reply).data?.str.trim() ?? "")?.[0]);
    return layout ? { layout, variant } : US_LAYOUT;
  }

  /** Asked each time, since a reload can change it. Versions without `status` have only the classic one. */
  async syntax(): Promise<Syntax> {
    return /"configProvider":\s*"lua"/.test(await this.ask("j/status")) ? "lua" : "classic";
  }

  async arrange(wish: Arrangement): Promise<void> {
    // With workspace_back_and_forth, going to the current workspace would leave it.
    if (wish.action === "workspace" && (await this.outputs()).some(({ focused, workspace }) => focused && workspace === wish.workspace))
      return;
    for (const dispatch of hyprlandDispatches(wish, await this.syntax())) {
      const reply = await this.ask(`/dispatch ${dispatch}`);
      this.movedAt = Date.now();
      if (reply.trim() !== "ok") throw commandRefused(this.name, reply);
    }
  }

  async untilDrawn(): Promise<void> {
    if (Date.now() > this.movedAt + LONGEST_ANIMATION_MS) return;
    const [enabled, animations] = await this.read("getoption animations:enabled", "animations");
    await pause(this.movedAt + Math.min(animationMs(enabled, animations), LONGEST_ANIMATION_MS) - Date.now());
  }

  close(): void {
    this.events.destroy();
  }

  /** One batch, so that the replies are of the same moment. Blank lines part them, and no reply holds any before a bracket. */
  private async read(...queries: string[]): Promise<unknown[]> {
    const replies = await this.ask(`[[BATCH]]${queries.map((query) => `j/${query}`).join(";")}`);
    return replies.split(/(?<=[\]}])\n{3,}(?=[[{])/).map((reply) => JSON.parse(reply));
  }

  /** The request is queued before the connection stands, since a silent client freezes the compositor. */
  private ask(request: string): Promise<string> {
    return new Promise((resolve, reject) => {
      const chunks: Buffer[] = [];
      connect(join(this.folder, ".socket.sock"))
        .on("data", (chunk) => chunks.push(chunk))
        .on("error", () => reject(desktopGone()))
        .on("end", () => (chunks.length > 0 ? resolve(Buffer.concat(chunks).toString()) : reject(desktopGone())))
        .write(request);
    });
  }
}
