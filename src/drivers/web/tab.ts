import { readFileSync } from "node:fs";
import type { CDPSession, Frame, Page } from "playwright-core";
import type { API } from "../../../probes/web/api.ts";
import { messageOf, PalpaError } from "../../core/errors.ts";
import { BlockedByDialog } from "../../core/model/driver.ts";
import type { UiNode } from "../../core/model/node.ts";
import { Notifier, pause, TIMED_OUT } from "../../core/waiting.ts";
import { packagePath } from "../../system/package.ts";
import { NativeDialog } from "./native-dialog.ts";
import { callOf, Prefetch } from "./prefetch.ts";

type Api = typeof API;
export type Answer<Method extends keyof Api> = Awaited<ReturnType<Api[Method]>>;

export const PROBE = 'globalThis[Symbol.for("palpa")]';
export const probeSource = (): string => readFileSync(packagePath("dist", "web-probe.js"), "utf8");

export const isNavigationRace = (error: unknown): boolean =>
  /context was destroyed|Cannot find (default execution )?context|navigat|Promise was collected/i.test(messageOf(error));
export const goneError = (): PalpaError => new PalpaError("stale", "The element went just now. Take a snapshot to see what is there.");

let lastTab = 0;

/** One page, and the line to the probe in each of its frames. */
export class Tab {
  readonly key = `tab${++lastTab}`;
  dialog: NativeDialog | undefined;
  /** As last seen, for while the page cannot be asked. */
  title = "";
  readonly prefetch = new Prefetch();
  private readonly session: Promise<CDPSession | undefined>;
  private readonly dialogNotifier = new Notifier();
  private readonly documents = new WeakMap<Frame, string>();

  constructor(
    readonly page: Page,
    onDialog: (dialog: NativeDialog) => void,
  ) {
    // Only Chromium has one.
    this.session = page
      .context()
      .newCDPSession(page)
      .catch(() => undefined);
    page.on("dialog", (opened) => {
      const dialog = new NativeDialog(opened, () => {
        if (this.dialog === dialog) this.dialog = undefined;
      });
      this.dialog = dialog;
      this.dialogNotifier.notify();
      onDialog(dialog);
    });
    page.on("framenavigated", (frame) => {
      // The user of a headed browser may have answered it.
      if (frame === page.mainFrame()) this.dialog = undefined;
    });
  }

  /** The frame whose document made this key, where it is still there. */
  frameOf(key: string): Frame | undefined {
    return this.page.frames().find((frame) => key.startsWith(`${this.documents.get(frame)}#`));
  }

  /** A page answers nothing while it shows a dialog of the browser's, so no wait may go on past one. */
  async unlessBlocked<T>(work: () => Promise<T>): Promise<T> {
    const outcome = this.dialog ? undefined : await this.dialogNotifier.race(Number.POSITIVE_INFINITY, work());
    if (outcome && outcome !== TIMED_OUT) return outcome.value;
    throw new BlockedByDialog(this.dialog?.node() ?? { key: "dialog", role: "dialog", name: "", states: [] });
  }

  /** For input: a dialog that it opens is proof that it arrived. */
  async untilDialog(work: () => Promise<unknown>): Promise<void> {
    if (this.dialog) throw new BlockedByDialog(this.dialog.node());
    await this.dialogNotifier.race(Number.POSITIVE_INFINITY, work()).catch((error: unknown) => {
      // So is the end of the tab.
      if (!this.page.isClosed() && !/has been closed/.test(messageOf(error))) throw error;
    });
  }

  /** Asks one document, and only that one. */
  async askOnce<Method extends keyof Api>(frame: Frame, method: Method, ...args: Parameters<Api[Method]>): Promise<Answer<Method>> {
    const call = callOf(method, args);
    const send = (calls: string[]): Promise<string[]> => this.send(frame, calls);
    const reply = frame === this.page.mainFrame() ? await this.prefetch.replyTo(method, call, send) : (await send([call]))[0];
    const { document, value, error } = JSON.parse(reply ?? "{}");
    this.documents.set(frame, document);
    if (error !== undefined) throw new PalpaError("bad_input", `The page refused that: ${error}. Check the selector or the arguments.`);
    return value;
  }

  /** Asks whichever document the frame has, across a navigation. */
  async ask<Method extends keyof Api>(frame: Frame, method: Method, ...args: Parameters<Api[Method]>): Promise<Answer<Method>> {
    for (let attempt = 0; ; attempt++) {
      try {
        return await this.askOnce(frame, method, ...args);
      } catch (error) {
        if (attempt > 20 || error instanceof PalpaError || !isNavigationRace(error)) throw error;
        await pause(attempt * 10);
      }
    }
  }

  /** Makes the calls one after the other, on one trip. */
  private async send(frame: Frame, calls: string[]): Promise<string[]> {
    const question = `(async (probe) => probe && [${calls.map((call) => `await probe.${call}`).join()}].join("\\n"))(${PROBE})`;
    const evaluate = (source: string): Promise<string | undefined> => this.unlessBlocked(() => this.evaluate(frame, source));
    // A page that was open before palpa came has no probe yet.
    return ((await evaluate(question)) ?? (await evaluate(`${probeSource()};${question}`)))?.split("\n") ?? [];
  }

  /** Chromium's own protocol is quicker than Playwright's `evaluate`. */
  private async evaluate(frame: Frame, expression: string): Promise<string | undefined> {
    const session = frame === this.page.mainFrame() ? await this.session : undefined;
    if (!session) return frame.evaluate<string | undefined>(expression);
    const { result, exceptionDetails } = await session.send("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true });
    if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
    return result.value;
  }

  /** The frame of a node that is about to be used. */
  frameFor(node: UiNode): Frame {
    if (this.dialog) throw new BlockedByDialog(this.dialog.node());
    const frame = this.frameOf(node.key);
    if (!frame) throw goneError();
    return frame;
  }
}
