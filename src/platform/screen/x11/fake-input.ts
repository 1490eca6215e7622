import { PalpaError } from "../../../core/errors.ts";
import type { Point } from "../../../core/model/node.ts";
import type { Environment } from "../../../system/programs.ts";
import type { Button, Pointer } from "../model/desktop.ts";
import { ReleaseOnExit } from "../transport/release-on-exit.ts";
import type { XConnection } from "./connection.ts";
import { handshake } from "./handshake.ts";
import { pack, request } from "./wire.ts";

const [KEY_DOWN, KEY_UP, BUTTON_DOWN, BUTTON_UP, MOTION] = [2, 3, 4, 5, 6];
const BUTTONS = { left: 1, middle: 2, right: 3, wheelUp: 4, wheelDown: 5, wheelLeft: 6, wheelRight: 7 };
const FAKE_INPUT = 2;
/** The server stamps an event as it handles it. This keeps the presses of a double click apart where a busy one reads both at once. */
const PRESS_DELAY_MS = 2;

/** Events through XTEST, which keeps a key down even when the client that pressed it has died. */
export class FakeInput implements Pointer {
  private releaseOnExit: Promise<ReleaseOnExit> | undefined;

  constructor(
    private readonly x: XConnection,
    private readonly opcode: number | undefined,
    private readonly env: Environment,
  ) {}

  key(code: number, down: boolean): Buffer {
    return this.event(down ? KEY_DOWN : KEY_UP, code);
  }

  /** Has every key and button released, and these requests sent, if palpa is killed before the next call. */
  async ifKilled(requests: Buffer[]): Promise<void> {
    (await this.arm()).set(Buffer.concat([...this.releaseOfAll(), ...requests]));
  }

  async move({ x, y }: Point): Promise<void> {
    this.x.send(this.event(MOTION, 0, Math.floor(x), Math.floor(y)));
  }

  async button(button: Button, down: boolean): Promise<void> {
    await this.arm();
    this.x.send(this.event(down ? BUTTON_DOWN : BUTTON_UP, BUTTONS[button], 0, 0, down ? PRESS_DELAY_MS : 0));
  }

  async wheel(dx: number, dy: number): Promise<void> {
    const notches = (count: number, button: number): Buffer[] =>
      Array.from({ length: 2 * Math.abs(count) }, (_, index) => this.event(index % 2 ? BUTTON_UP : BUTTON_DOWN, button));
    await this.arm();
    this.x.send(
      ...notches(dx, dx < 0 ? BUTTONS.wheelLeft : BUTTONS.wheelRight),
      ...notches(dy, dy < 0 ? BUTTONS.wheelUp : BUTTONS.wheelDown),
    );
  }

  /** The server ignores the release of what is not down, so one list serves every case. */
  private releaseOfAll(): Buffer[] {
    const { firstKeycode, lastKeycode } = this.x.setup;
    const keys = Array.from({ length: lastKeycode - firstKeycode + 1 }, (_, index) => this.key(firstKeycode + index, false));
    return [...Object.values(BUTTONS).map((button) => this.event(BUTTON_UP, button)), ...keys];
  }

  /** Has every key and button released if palpa is killed. */
  arm(): Promise<ReleaseOnExit> {
    // On a connection of its own, since this one may be cut in the middle of a request.
    this.releaseOnExit ??= Promise.all([Buffer.concat(this.releaseOfAll()), handshake(this.env)]).then(([bytes, { socket }]) => {
      const releaseOnExit = new ReleaseOnExit(socket);
      socket.destroy();
      releaseOnExit.set(bytes);
      return releaseOnExit;
    });
    return this.releaseOnExit;
  }

  async close(): Promise<void> {
    (await this.releaseOnExit?.catch(() => undefined))?.cancel();
  }

  private event(type: number, detail: number, x = 0, y = 0, delayMs = 0): Buffer {
    if (this.opcode === undefined)
      throw new PalpaError("unsupported", "This X server lacks the XTEST extension, so it takes no input. Use display: private.");
    return request(this.opcode, FAKE_INPUT, pack("11244442244", type, detail, 0, delayMs, type === MOTION ? this.x.root : 0, 0, 0, x, y));
  }
}
