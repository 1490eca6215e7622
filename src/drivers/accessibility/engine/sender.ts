import { hasCode, PalpaError } from "../../../core/errors.ts";
import { BlockedByDialog, type Delivery } from "../../../core/model/driver.ts";
import type { Chord, Modifier, NamedKey } from "../../../core/model/keys.ts";
import { has, type UiNode } from "../../../core/model/node.ts";
import { quote } from "../../../core/text/quoting.ts";
import type { Engine } from "./engine.ts";
import type { Entry } from "./node-tree.ts";
import { blockerOf, reach } from "./reach.ts";
import type { NativeAction } from "./source.ts";

const PIECE = /.{1,100}\n?/gsu;
const KEYS_PER_LOOK = 10;

export const named = (key: NamedKey, ...modifiers: Modifier[]): Chord => ({ named: key, modifiers });
export const words = ({ role, name }: UiNode): string => `${role} ${quote(name)}`;

/** The steps that one input is made of: clicks, keys and the toolkit's own actions. Each notes in `delivery` that something was sent. */
export class Sender {
  constructor(
    readonly engine: Engine,
    readonly delivery: Delivery,
    /** The entry that the last `reach` gave, which input to it need not look up again. */
    private readonly reached: Entry | undefined,
  ) {}

  readonly onSend = (): void => {
    this.delivery.sent = true;
  };

  reachedEntry(key: string | undefined): Entry | undefined {
    return key === this.reached?.node.key ? this.reached : undefined;
  }

  async entryOf(key: string): Promise<Entry> {
    const found = await this.engine.view.locate(key);
    if (!found) throw new PalpaError("stale", "The target went just now. Take a snapshot to see what is there.");
    const blocker = blockerOf(found.entry, found.nodeTree);
    if (blocker) throw new BlockedByDialog(blocker);
    return found.entry;
  }

  async hasFocus({ key }: UiNode): Promise<boolean> {
    const now = (await this.engine.view.locate(key))?.entry.node;
    return now !== undefined && (has(now, "focused") || has(now, "active"));
  }

  /** Acts by the toolkit's own means. False if it has none, and then nothing was sent. */
  async act(key: string, action: NativeAction, value?: string): Promise<boolean> {
    const before = this.delivery.sent;
    this.onSend();
    const acted = await this.engine.source.act(key, action, value);
    this.delivery.sent = before || acted;
    return acted;
  }

  async click(node: UiNode): Promise<void> {
    const reached = await reach(this.engine, node.key);
    if (!reached || !("point" in reached)) throw new PalpaError("covered", `${words(node)} cannot be reached. Take a snapshot to see why.`);
    const pixel = await this.engine.mapper.pixelFor(reached.entry, reached.point, this.delivery.signal);
    this.onSend();
    await (await this.engine.mapper.gestures()).click(pixel, "click", [], this.delivery.signal);
    await this.engine.settle();
  }

  async type(window: string, text: string, field?: UiNode): Promise<void> {
    const gestures = await this.engine.mapper.gestures();
    for (const [index, piece] of (text.match(PIECE) ?? []).entries()) {
      // Its answers show that a program is keeping up, and not hung.
      if (index > 0) await this.engine.source.ping();
      await gestures.type(piece, { window, signal: this.delivery.signal, onSend: this.onSend }).catch((error: unknown) => {
        if (index === 0 || !hasCode(error, "not_applied")) throw error;
        throw new PalpaError(
          "not_applied",
          "The window lost the focus, so the typing stopped part way. See what took it, and read the field.",
        );
      });
    }
    // Where palpa cannot see that the program is idle, as on Windows, it may still be working through its keys.
    for (let looks = 0, before: string | undefined; field && looks < text.length / KEYS_PER_LOOK - 1; looks++) {
      await this.engine.settle();
      const now = (await this.engine.view.inspect(field.key))?.value;
      if (now === before) return;
      before = now;
    }
  }

  async press(window: string, ...chords: Chord[]): Promise<void> {
    const gestures = await this.engine.mapper.gestures();
    for (const chord of chords) await gestures.press(chord, { window, signal: this.delivery.signal, onSend: this.onSend });
  }
}
