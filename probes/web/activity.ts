// Follows what an input starts: timers, animation frames and requests, and what those start in turn.
// Work that was going on before, such as a clock or a poll, is not waited for.
import { nextFrame, nextTask, now, sleep } from "./clock.ts";
import { rootsOf } from "./dom.ts";
import type { Settled } from "./protocol.ts";

/** A timer counts where it is due this soon after the input, or after a reply that the input asked for. */
const HORIZON_MS = 400;
/** A longer chain of requests or of timers is a poll or an animation. */
const CHAINED_REQUESTS = 6;
const CHAINED_TIMERS = 3;
const MOVES = /transform|translate|scale|opacity|height|width|top|left|right|bottom|margin|visibility|grid/;

class InputActivity {
  readonly pending = new Set<unknown>();
  readonly startedAt = now();
  horizon = this.startedAt + HORIZON_MS;
  /** Work of this cause went on past the horizon. */
  restless = false;
  scrolled = false;
  leaving = false;
  opening = false;
}

let latest = new InputActivity();
/** On whose account the running task is. It lasts into the promise callbacks that follow the task. */
let running: { activity: InputActivity; requests: number; timers: number } | undefined = { activity: latest, requests: 0, timers: 0 };
let mutatedAt = Number.NEGATIVE_INFINITY;
let wake = (): void => {};
const mutations = new MutationObserver(() => {
  mutatedAt = now();
});

function wrap<Owner extends object>(
  owner: Owner,
  name: keyof Owner,
  apply: (call: (args: unknown[]) => unknown, args: unknown[], self: unknown) => unknown,
): void {
  const original: unknown = owner[name];
  if (typeof original !== "function") return;
  Reflect.set(
    owner,
    name,
    new Proxy(original, { apply: (target, self, args) => apply((given) => Reflect.apply(target, self, given), args, self) }),
  );
}

function watchTimers(start: keyof Window, stop: keyof Window, kind: string, repeats = false): void {
  wrap(window, start, (call, [callback, ...rest]) => {
    if (typeof callback !== "function") return call([callback, ...rest]);
    const [owner, delay] = [running, Number(rest[0]) || 0];
    const expect = (again: boolean): void => {
      if (owner && now() + delay <= owner.activity.horizon) owner.activity.pending.add(`${kind}${id}`);
      else if (owner && again && delay <= HORIZON_MS) owner.activity.restless = true;
    };
    function run(this: unknown, ...args: unknown[]): unknown {
      running = owner && { ...owner, timers: owner.timers + 1 };
      owner?.activity.pending.delete(`${kind}${id}`);
      if (repeats) expect(true);
      wake();
      return Reflect.apply(callback as () => unknown, this, args);
    }
    const id = call([run, ...rest]);
    expect((owner?.timers ?? 0) >= CHAINED_TIMERS);
    return id;
  });
  wrap(window, stop, (call, args) => {
    latest.pending.delete(`${kind}${args[0]}`);
    return call(args);
  });
}

/** Gives the function to call when the request has ended. */
function request(weight: number): () => void {
  const owner = running;
  const token = {};
  const counts = owner !== undefined && owner.requests < CHAINED_REQUESTS;
  if (counts) owner.activity.pending.add(token);
  else if (owner) owner.activity.restless = true;
  return () => {
    running = owner && { ...owner, requests: owner.requests + weight };
    if (counts && owner.timers < CHAINED_TIMERS) owner.activity.horizon = now() + HORIZON_MS;
    owner?.activity.pending.delete(token);
    wake();
  };
}

function watchRequests(): void {
  const awaited = (weight: number) => (call: (args: unknown[]) => unknown, args: unknown[]) => {
    const result = call(args);
    return result instanceof Promise ? result.finally(request(weight)) : result;
  };
  wrap(window, "fetch", awaited(1));
  for (const name of ["json", "text", "blob", "arrayBuffer"] as const) wrap(Response.prototype, name, awaited(0));
  wrap(XMLHttpRequest.prototype, "send", (call, args, self) => {
    const result = call(args);
    if (self instanceof XMLHttpRequest && self.readyState !== XMLHttpRequest.DONE)
      self.addEventListener("loadend", request(1), { once: true });
    return result;
  });
}

function watchNavigation(): void {
  const navigation: unknown = Reflect.get(window, "navigation");
  const leave = (): void => {
    latest.leaving = true;
  };
  addEventListener("beforeunload", leave);
  if (navigation instanceof EventTarget)
    navigation.addEventListener("navigate", (event) => typeof Reflect.get(event, "downloadRequest") === "string" && leave());
  wrap(window, "open", (call, args) => {
    const opened = call(args);
    latest.opening ||= !/^_(self|top|parent)$/.test(String(args[1]));
    return opened;
  });
  const onUse = (event: Event): void => {
    const link = event.composedPath().find((each) => each instanceof (event.type === "submit" ? HTMLFormElement : HTMLAnchorElement));
    const modified = event instanceof MouseEvent && (event.ctrlKey || event.metaKey || event.shiftKey);
    if (!(link instanceof Element) || !(link instanceof HTMLFormElement || link.hasAttribute("href"))) return;
    const activity = latest;
    // Whether the page takes the event over is known only after its own listeners.
    void nextTask().then(() => {
      activity.opening ||= !event.defaultPrevented && (modified || link.getAttribute("target") === "_blank");
    });
  };
  for (const type of ["click", "submit"]) addEventListener(type, onUse, true);
}

export function watchActivity(): void {
  watchTimers("setTimeout", "clearTimeout", "t");
  watchTimers("setInterval", "clearInterval", "t", true);
  watchTimers("requestAnimationFrame", "cancelAnimationFrame", "f");
  watchRequests();
  watchNavigation();
  // The first `settle` may come late, and has to know whether the page has been changing.
  addEventListener("DOMContentLoaded", observe, { once: true });
  const resume = (event: Event): void => {
    running = { activity: latest, requests: 0, timers: 0 };
    if (event.type === "scroll") latest.scrolled = true;
    else latest.horizon = Math.max(latest.horizon, now() + HORIZON_MS);
  };
  for (const type of "pointermove pointerdown pointerup click keydown keyup input change drop wheel scroll hashchange popstate DOMContentLoaded".split(
    " ",
  ))
    addEventListener(type, resume, { capture: true, passive: true });
}

/** Looking for shadow roots in a large page would cost more than it could tell. */
const watchedRoots = (): (Document | ShadowRoot)[] => (document.getElementsByTagName("*").length < 3000 ? rootsOf(document) : [document]);

function observe(): void {
  for (const root of watchedRoots()) mutations.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
}

/** An input is about to arrive. */
export function begin(scrolls = false): void {
  latest = new InputActivity();
  latest.scrolled = scrolls;
  running = { activity: latest, requests: 0, timers: 0 };
  observe();
}

/** The animations that end, and that move or reveal something. */
export function movements(): Animation[] {
  return watchedRoots()
    .flatMap((root) => root.getAnimations())
    .filter((animation) => {
      const left = Number(animation.effect?.getComputedTiming().endTime) - Number(animation.currentTime);
      return (
        animation.playState === "running" &&
        left < 1000 &&
        (!(animation instanceof CSSTransition) || MOVES.test(animation.transitionProperty))
      );
    });
}

export async function settle(capMs: number): Promise<Settled> {
  const [activity, deadline] = [latest, now() + capMs];
  observe();
  let quiet = false;
  while (!quiet && now() < deadline) {
    const since = now();
    if (activity.scrolled || movements().length > 0) {
      activity.scrolled = false;
      await nextFrame();
      await nextFrame();
    } else if (activity.pending.size > 0) {
      const woken = new Promise<void>((resolve) => {
        wake = resolve;
      });
      await Promise.race([woken, sleep(Math.min(50, deadline - now()))]);
    } else {
      // A framework may hop through a task or two before it draws.
      await nextTask();
      await nextTask();
      quiet = activity.pending.size === 0 && !activity.scrolled && mutatedAt < since;
    }
  }
  mutations.disconnect();
  const { leaving, opening } = activity;
  activity.leaving = false;
  activity.opening = false;
  // What the cap cut off is not waited for a second time.
  activity.pending.clear();
  return { quiet: quiet && !(activity.restless && now() - mutatedAt < HORIZON_MS), leaving, opening };
}
