// A message to a worker or over a WebSocket may be a request or need no answer, and what comes back need not be the answer.
// So a conversation that an input starts is waited for until its channel falls silent.
import { HORIZON_MS } from "../../../src/core/model/timers.ts";
import { addEventListener, apply, defineProperty, get, getOwnPropertyDescriptor, now, setTimer, wrap } from "./built-ins.ts";
import { startWork, type Work } from "./requests-and-timers.ts";

/** The silence after an incoming message that ends a conversation. An outgoing one is given as long as a timer. */
const SILENCE_MS = 150;
/** A longer conversation is a stream. */
const LONGEST_MS = 1500;
const { get: lookUp, set: keep } = WeakMap.prototype;

class Conversation {
  private work: Work | undefined;
  private startedAt = 0;
  private turn = 0;

  constructor(channel: object) {
    apply(addEventListener, channel, ["message", () => this.heard(), true]);
  }

  spoke(): void {
    if (!this.work?.isCurrent()) {
      this.work = startWork();
      this.startedAt = now();
    }
    this.endAfter(HORIZON_MS);
  }

  private heard(): void {
    this.work?.resume();
    this.endAfter(SILENCE_MS);
  }

  private endAfter(silenceMs: number): void {
    const { work } = this;
    if (!work) return;
    const turn = ++this.turn;
    const finish = (how: "end" | "cutOff"): void => {
      this.work = undefined;
      work[how]();
    };
    if (now() - this.startedAt > LONGEST_MS) finish("cutOff");
    else setTimer(() => turn === this.turn && finish("end"), silenceMs);
  }
}

const conversations = new WeakMap<object, Conversation>();
const knownOn = (channel: unknown): Conversation | undefined => apply(lookUp, conversations, [channel]);

function conversationOn(channel: unknown): Conversation {
  const conversation = knownOn(channel) ?? new Conversation(channel as object);
  apply(keep, conversations, [channel, conversation]);
  return conversation;
}

function watchSending(owner: object, name: string, find: (channel: unknown) => Conversation | undefined): void {
  wrap(owner, name, (call, args, self) => {
    const result = call(args);
    find(self)?.spoke();
    return result;
  });
}

export function watchMessages(): void {
  watchSending(WebSocket.prototype, "send", conversationOn);
  watchSending(Worker.prototype, "postMessage", conversationOn);
  // Only a shared worker's port counts. Others mostly schedule work within the page.
  watchSending(MessagePort.prototype, "postMessage", knownOn);
  const shared = (get(window, "SharedWorker") as typeof SharedWorker | undefined)?.prototype;
  const port = shared && getOwnPropertyDescriptor(shared, "port");
  if (!port) return;
  wrap(port, "get", (call, args) => {
    const own = call(args);
    conversationOn(own);
    return own;
  });
  defineProperty(shared, "port", port);
}
