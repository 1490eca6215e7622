// Waits for a document to come to rest. The hooks in the page's world say whether timers or requests are still pending.

import { HORIZON_MS } from "../../src/core/model/timers.ts";
import { listen, post, question } from "./bridge.ts";
import { nextFrame, nextTask, now, sleep } from "./clock.ts";
import { rootsOf } from "./dom.ts";
import type { Settled } from "./protocol.ts";

const MOVES = /transform|translate|scale|opacity|height|width|top|left|right|bottom|margin|visibility|grid/;

const SCRIPT_POLL_MS = 10;

const askActivity = question("get-activity", "activity");
const pageIs = (state: "busy" | "restless" | "opening"): boolean => askActivity()?.text.includes(state) === true;

let latest = { scrolled: false, leaving: false, opening: false };
let mutatedAt = Number.NEGATIVE_INFINITY;
/** When content last came or went. A new title, style sheet or class shows nothing of what a script is there to draw. */
let drawnAt = Number.NEGATIVE_INFINITY;
let wake = (): void => {};
listen("wake", () => wake());
const mutations = new MutationObserver((records) => {
  mutatedAt = now();
  if (records.some(({ type, target }) => type !== "attributes" && !document.head?.contains(target))) drawnAt = mutatedAt;
});

/** When the last script that came after an input had loaded. It may take a while to compile, of which nothing tells. */
let scriptLoadedAt = Number.NEGATIVE_INFINITY;
let begunAt = 0;
/** The engine of JavaFX times no loads. */
const timesLoads = "PerformanceObserver" in window && PerformanceObserver.supportedEntryTypes?.includes("resource");
const loads = timesLoads ? new PerformanceObserver((list) => noteScripts(list.getEntries())) : undefined;

function noteScripts(entries: PerformanceEntry[]): void {
  for (const { name, startTime, duration } of entries)
    if (startTime >= begunAt && /\.m?js([?#]|$)/.test(name)) scriptLoadedAt = Math.max(scriptLoadedAt, startTime + duration);
}

function awaitsScript(): boolean {
  noteScripts(loads?.takeRecords() ?? []);
  return scriptLoadedAt > drawnAt && now() < scriptLoadedAt + HORIZON_MS;
}

function onLeave(event: Event): void {
  latest.leaving ||= event.type === "beforeunload" || typeof Reflect.get(event, "downloadRequest") === "string";
}

function onScroll(): void {
  latest.scrolled = true;
}

function onUse(event: Event): void {
  const link = event.composedPath().find((each) => each instanceof (event.type === "submit" ? HTMLFormElement : HTMLAnchorElement));
  const modified = event instanceof MouseEvent && (event.ctrlKey || event.metaKey || event.shiftKey);
  if (!(link instanceof Element) || !(link instanceof HTMLFormElement || link.hasAttribute("href"))) return;
  const activity = latest;
  // Whether the page takes the event over is known only after its own listeners.
  void nextTask().then(() => {
    activity.opening ||= !event.defaultPrevented && (modified || link.getAttribute("target") === "_blank");
  });
}

export function watchActivity(): void {
  const navigation: unknown = Reflect.get(window, "navigation");
  if (navigation instanceof EventTarget) navigation.addEventListener("navigate", onLeave);
  addEventListener("beforeunload", onLeave);
  for (const type of ["click", "submit"]) addEventListener(type, onUse, true);
  addEventListener("scroll", onScroll, { capture: true, passive: true });
  // The first `settle` may come late, and has to know whether the page has been changing.
  addEventListener("DOMContentLoaded", observe, { once: true });
}

/** Looking for shadow roots in a large page would cost more than it could tell. */
const watchedRoots = (): (Document | ShadowRoot)[] => (document.getElementsByTagName("*").length < 3000 ? rootsOf(document) : [document]);

let watches = 0;

function observe(): void {
  watches++;
  for (const root of watchedRoots()) mutations.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
}

/** An input is about to arrive. */
export function begin(scrolls = false): void {
  latest = { scrolled: scrolls, leaving: false, opening: false };
  post("begin");
  [begunAt, scriptLoadedAt] = [now(), Number.NEGATIVE_INFINITY];
  loads?.observe({ entryTypes: ["resource"] });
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
    } else if (pageIs("busy")) {
      const woken = new Promise<void>((resolve) => {
        wake = resolve;
      });
      await Promise.race([woken, sleep(Math.min(50, deadline - now()))]);
    } else if (awaitsScript()) await sleep(SCRIPT_POLL_MS);
    else {
      // A framework may hop through a task or two before it draws.
      await nextTask();
      await nextTask();
      quiet = !pageIs("busy") && !activity.scrolled && mutatedAt < since;
    }
  }
  // A script that is still on its way may draw before the driver asks again.
  const watch = watches;
  void sleep(HORIZON_MS).then(() => watch === watches && mutations.disconnect());
  const settled = {
    quiet: quiet && !(pageIs("restless") && now() - mutatedAt < HORIZON_MS),
    leaving: activity.leaving,
    opening: activity.opening || pageIs("opening"),
  };
  activity.leaving = false;
  activity.opening = false;
  // What the cap cut off is not waited for a second time.
  post("forget");
  return settled;
}
