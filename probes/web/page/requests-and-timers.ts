// Follows what an input starts: timers, animation frames and requests, and what those start in turn.
// Work that was going on before, such as a clock or a poll, is not waited for.

import { HORIZON_MS } from "../../../src/core/model/timers.ts";
import { listen, post } from "../bridge.ts";
import { addEventListener, apply, defineProperty, getOwnPropertyDescriptor, Native, now, removeEventListener, wrap } from "./built-ins.ts";

/** A longer chain of requests or of timers is a poll or an animation. */
const CHAINED_REQUESTS = 6;
const CHAINED_TIMERS = 3;
const INPUT_EVENTS =
  "pointerout pointerover pointermove pointerdown pointerup click keydown keyup input change paste drop wheel hashchange popstate DOMContentLoaded".split(
    " ",
  );
const { finally: onSettled } = Promise.prototype;
const { get: recall, set: remember, delete: forget } = WeakMap.prototype;
/** For each `XMLHttpRequest` that is under way: how a task goes on with its work. */
const unanswered = new WeakMap<XMLHttpRequest, () => void>();

class InputActivity {
  count = 0;
  horizon = now() + HORIZON_MS;
  /** Work of this cause went on past the horizon. */
  restless = false;
  opening = false;
  /** The probe is waiting to hear of the end of some work. */
  awaited = false;
  private pending: Record<string, boolean> = {};

  add(id: string): void {
    if (this.pending[id] !== true) this.count++;
    this.pending[id] = true;
  }

  end(id: string): void {
    if (this.pending[id] !== true) return;
    delete this.pending[id];
    this.count--;
    if (this.awaited) post("wake");
  }

  forget(): void {
    this.pending = {};
    this.count = 0;
    this.opening = this.awaited = false;
  }
}

interface Cause {
  activity: InputActivity;
  requests: number;
  timers: number;
}

export interface Work {
  /** No other input has come since. */
  isCurrent(): boolean;
  /** The running task goes on with it. */
  resume(): void;
  end(): void;
  /** It goes on, but neither it nor what it starts is waited for any longer. */
  cutOff(): void;
}

let latest = new InputActivity();
/** On whose account the running task is. It lasts into the promise callbacks that follow the task. */
let running: Cause = { activity: latest, requests: 0, timers: 0 };
let lastRequest = 0;

function watchTimers(start: string, stop: string, kind: string, repeats = false): void {
  wrap(window, start, (call, args) => {
    const callback = args[0];
    if (typeof callback !== "function") return call(args);
    const { activity, requests, timers } = running;
    const delay = +(args[1] as number) || 0;
    const expect = (again: boolean): void => {
      if (now() + delay <= activity.horizon) activity.add(`${kind}${id}`);
      else if (again && delay <= HORIZON_MS) activity.restless = true;
    };
    args[0] = function run(this: unknown, ...given: unknown[]): unknown {
      running = { activity, requests, timers: timers + 1 };
      activity.end(`${kind}${id}`);
      if (repeats) expect(true);
      return apply(callback, this, given);
    };
    const id = call(args);
    expect(timers >= CHAINED_TIMERS);
    return id;
  });
  wrap(window, stop, (call, args) => {
    if (typeof args[0] === "number") latest.end(`${kind}${args[0]}`);
    return call(args);
  });
}

/** Work of the running task, which makes its chain of requests longer by `weight`. */
function work(weight: number): Work {
  const { activity, requests, timers } = running;
  const id = `r${++lastRequest}`;
  const counts = requests < CHAINED_REQUESTS;
  if (counts) activity.add(id);
  else activity.restless = true;
  return {
    isCurrent: () => activity === latest,
    resume() {
      running = { activity, requests: requests + weight, timers };
      if (counts && timers < CHAINED_TIMERS) activity.horizon = now() + HORIZON_MS;
    },
    end: () => activity.end(id),
    cutOff() {
      activity.restless = true;
      activity.horizon = 0;
      activity.end(id);
    },
  };
}

/** Gives the function to call when the request has ended. */
function request(weight: number): () => void {
  const { resume, end } = work(weight);
  return () => {
    resume();
    end();
  };
}

/** The page's own handlers run before `loadend`, and what they start is on the request's account too. */
function follow(sent: XMLHttpRequest): void {
  const { resume, end } = work(1);
  const onChange = (): void => void (sent.readyState === sent.DONE && resume());
  const onEnd = (): void => {
    apply(removeEventListener, sent, ["readystatechange", onChange]);
    apply(forget, unanswered, [sent]);
    end();
  };
  apply(remember, unanswered, [sent, resume]);
  apply(addEventListener, sent, ["readystatechange", onChange]);
  apply(addEventListener, sent, ["loadend", onEnd, { once: true }]);
}

/** A `readystatechange` listener of the page's may run before ours. The first thing that it does is to read the state. */
function watchReadyState(): void {
  const state = getOwnPropertyDescriptor(XMLHttpRequest.prototype, "readyState") ?? {};
  wrap(state, "get", (call, args, self) => {
    const value = call(args);
    if (value === Native.XMLHttpRequest.DONE) apply(recall, unanswered, [self])?.();
    return value;
  });
  defineProperty(XMLHttpRequest.prototype, "readyState", state);
}

function watchRequests(): void {
  const awaited = (owner: object, name: string, weight: number): void =>
    wrap(owner, name, (call, args) => {
      const result = call(args);
      return result instanceof Native.Promise ? apply(onSettled, result, [request(weight)]) : result;
    });
  awaited(window, "fetch", 1);
  for (const name of ["json", "text", "blob", "arrayBuffer"]) awaited(Response.prototype, name, 0);
  wrap(XMLHttpRequest.prototype, "send", (call, args, self) => {
    const result = call(args);
    if (self instanceof Native.XMLHttpRequest && self.readyState !== self.DONE) follow(self);
    return result;
  });
}

/** Work of the running task that has no clear end. Undefined if the task is none of an input's doing. */
export function startWork(): Work | undefined {
  return now() > running.activity.horizon || running.requests >= CHAINED_REQUESTS ? undefined : work(1);
}

function resume({ type }: Event): void {
  running = { activity: latest, requests: 0, timers: 0 };
  if (type !== "scroll" && latest.horizon < now() + HORIZON_MS) latest.horizon = now() + HORIZON_MS;
}

function watchInput(): void {
  for (let at = 0; at <= INPUT_EVENTS.length; at++)
    apply(addEventListener, window, [INPUT_EVENTS[at] ?? "scroll", resume, { capture: true, passive: true }]);
}

/** An input is about to arrive. */
export function begin(): void {
  latest = new InputActivity();
  running = { activity: latest, requests: 0, timers: 0 };
  // `document.open` removes the listeners.
  watchInput();
}

export function watchActivity(): void {
  watchTimers("setTimeout", "clearTimeout", "t");
  watchTimers("setInterval", "clearInterval", "t", true);
  watchTimers("requestAnimationFrame", "cancelAnimationFrame", "f");
  watchRequests();
  watchReadyState();
  watchInput();
  wrap(window, "open", (call, args) => {
    const opened = call(args);
    latest.opening ||= args[1] !== "_self" && args[1] !== "_top" && args[1] !== "_parent";
    return opened;
  });
  listen("get-activity", () => {
    latest.awaited = true;
    post("activity", `${latest.count > 0 ? "busy" : ""} ${latest.restless ? "restless" : ""} ${latest.opening ? "opening" : ""}`);
  });
  listen("forget", () => latest.forget());
}
