import type { Selection } from "../../../core/model/capabilities.ts";
import { Notifier } from "../../../core/waiting.ts";
import type { Environment } from "../../../system/programs.ts";
import { boundedSelection } from "../model/selection-limits.ts";
import { XConnection } from "./connection.ts";
import { handshake } from "./handshake.ts";
import { EVENT_MASK_FIELD, OPCODE, PROPERTY_CHANGES, pack, request } from "./wire.ts";

const [PROPERTY_NOTIFY, SELECTION_NOTIFY] = [28, 31];
const INPUT_ONLY = 2;
const [NEW_VALUE, AND_DELETE, MOST_WORDS] = [0, 1, 1 << 20];

type NextEvent = (type: number, test?: (event: Buffer) => boolean) => Promise<Buffer>;

async function* chunksOf(x: XConnection, selection: Selection, next: NextEvent): AsyncGenerator<Buffer> {
  const window = x.setup.firstId;
  const [name = 0, utf8 = 0, inParts] = await Promise.all([selection.toUpperCase(), "UTF8_STRING", "INCR"].map((each) => x.atom(each)));
  const take = async (): Promise<{ type: number; bytes: Buffer }> => {
    const reply = await x.ask(OPCODE.GetProperty, AND_DELETE, pack("44444", window, name, 0, 0, MOST_WORDS));
    return { type: reply.readUInt32LE(8), bytes: reply.subarray(32, 32 + reply.readUInt32LE(16)) };
  };
  x.send(
    request(OPCODE.CreateWindow, 0, pack("44222222444", window, x.root, 0, 0, 1, 1, 0, INPUT_ONLY, 0, EVENT_MASK_FIELD, PROPERTY_CHANGES)),
    request(OPCODE.ConvertSelection, 0, pack("44444", window, name, utf8, name)),
  );
  if ((await next(SELECTION_NOTIFY)).readUInt32LE(20) === 0) return;
  const first = await take();
  if (first.type === utf8) yield first.bytes;
  while (first.type === inParts) {
    await next(PROPERTY_NOTIFY, (event) => event[16] === NEW_VALUE);
    const { type, bytes } = await take();
    if (bytes.length === 0 || type !== utf8) return;
    yield bytes;
  }
}

/** On a connection of its own, so that the late answer of a slow owner reaches nobody. */
export async function readSelection(env: Environment, selection: Selection): Promise<string> {
  const [events, notifier] = [[] as Buffer[], new Notifier()];
  const changed = (event: Buffer): void => {
    events.push(event);
    notifier.notify();
  };
  const x = new XConnection(await handshake(env), { changed });
  const next: NextEvent = async (type, test) => {
    for (;;) {
      const event = events.shift();
      if (event && (event.readUInt8(0) & 0x7f) === type && (test?.(event) ?? true)) return event;
      // The sync fails once the connection is closed, which ends this wait.
      if (!event && !(await notifier.wait(1000))) await x.sync();
    }
  };
  try {
    return await boundedSelection(chunksOf(x, selection, next));
  } finally {
    x.close();
  }
}
