// The browser's own timers, which a page's fake ones do not replace here.
const setTimer = window.setTimeout.bind(window);
const requestFrame = window.requestAnimationFrame.bind(window);
export const now = performance.now.bind(performance);

/** In a frame that may run no scripts, no timer or message ever calls back. */
const IS_INERT: boolean = Reflect.get(matchMedia("(scripting: none)"), "matches");

export function sleep(ms: number): Promise<void> {
  return IS_INERT ? Promise.resolve() : new Promise((resolve) => setTimer(resolve, ms));
}

/** After the tasks that are queued now. A timer would be clamped to several milliseconds. */
export function nextTask(): Promise<void> {
  if (IS_INERT) return Promise.resolve();
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(0);
  });
}

/** After the next rendering, which is when scroll events fire. A frame out of view is not rendered at all. */
export async function nextFrame(): Promise<void> {
  await Promise.race([new Promise((resolve) => requestFrame(resolve)), sleep(100)]);
  await nextTask();
}
