import type { CDPSession, Page } from "playwright-core";
import { messageOf, PalpaError } from "../../core/errors.ts";
import { BlockedByDialog } from "../../core/model/driver.ts";
import type { UiNode } from "../../core/model/node.ts";
import { Notifier, pause, TIMED_OUT } from "../../core/waiting.ts";
import type { Answer, Api } from "../../platform/page/document.ts";
import { goneError } from "../../platform/page/document.ts";
import { PROBE } from "../../platform/page/scripts.ts";
import { Sessions } from "./isolated-world.ts";
import { NativeDialog } from "./native-dialog.ts";
import { PageFrame } from "./page-frame.ts";
import { callOf, Prefetch } from "./prefetch.ts";

export const isNavigationRace = (error: unknown): boolean =>
  /context was destroyed|Cannot find (default execution )?context|navigat|Promise was collected/i.test(messageOf(error));

let lastTab = 0;

/** One page, and the line to the probe in each of its frames. */
export class Tab {
  readonly key = `tab${++lastTab}`;
  dialog: NativeDialog | undefined;
  /** As last seen, for while the page cannot be asked. */
  title = "";
  readonly prefetch = new Prefetch();
  readonly main: PageFrame;
  /** When one of its frames last answered. */
  answeredAt = 0;
  private readonly dialogNotifier = new Notifier();
  private readonly documents = new Map<string, PageFrame>();

  constructor(
    readonly page: Page,
    onDialog: (dialog: NativeDialog) => void,
    /** It was open before palpa came, so its documents have no hooks. */
    private readonly lacksHooks = false,
  ) {
    this.main = new PageFrame(page, new Sessions(page).main());
    // A person may answer it.
    page.on("dialogclosed", (closed) => {
      if (this.dialog?.dialog === closed) this.dialog = undefined;
    });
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
    page.on("framedetached", () => this.frames());
  }

  /** The frame whose document made this key, where it is still there. */
  frameOf(key: string): PageFrame | undefined {
    const frame = this.documents.get(key.slice(0, key.indexOf("#")));
    return frame?.isDetached ? undefined : frame;
  }

  /** The frames that looks have come across, and that are still there. */
  frames(): PageFrame[] {
    for (const [document, frame] of this.documents)
      if (frame.isDetached) {
        this.documents.delete(document);
        frame.drop();
      }
    return [...this.documents.values()];
  }

  /** Chromium's protocol session for the tab. Other browsers have none. */
  async session(): Promise<CDPSession | undefined> {
    return (await this.main.ready)?.outerSession;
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
  async askOnce<Method extends keyof Api>(frame: PageFrame, method: Method, ...args: Parameters<Api[Method]>): Promise<Answer<Method>> {
    const call = callOf(method, args);
    const send = (calls: string[]): Promise<string[]> => this.send(frame, calls);
    const reply = frame === this.main ? await this.prefetch.replyTo(method, call, send) : (await send([call]))[0];
    const { document, isBlank, value, error } = JSON.parse(reply ?? "{}");
    this.answeredAt = Date.now();
    frame.isBlank = isBlank;
    if (document !== frame.document) {
      this.documents.delete(frame.document ?? "");
      frame.document = document;
      this.documents.set(document, frame);
    }
    if (error !== undefined) throw new PalpaError("bad_input", `The page refused that: ${error}. Check the selector or the arguments.`);
    return value;
  }

  /** Asks whichever document the frame has, across a navigation. */
  async ask<Method extends keyof Api>(frame: PageFrame, method: Method, ...args: Parameters<Api[Method]>): Promise<Answer<Method>> {
    for (let attempt = 0; ; attempt++) {
      try {
        return await this.askOnce(frame, method, ...args);
      } catch (error) {
        if (attempt > 20 || frame.isDetached || error instanceof PalpaError || !isNavigationRace(error)) throw error;
        await pause(attempt * 10);
      }
    }
  }

  /**
   * Asks, and asks again if the document turns out to have closed shadow roots that the probe did not know.
   * `mustBeComplete` says whether the answer would be wrong without them.
   */
  async askThroughRoots<Method extends keyof Api>(
    frame: PageFrame,
    mustBeComplete: boolean,
    method: Method,
    ...args: Parameters<Api[Method]>
  ): Promise<Answer<Method>> {
    for (let attempt = 0; ; attempt++) {
      const answer = await this.ask(frame, method, ...args);
      const search = async (): Promise<boolean | undefined> => (await frame.ready)?.findClosedRoots(mustBeComplete);
      // The document, or a node of it, may go during the search.
      const isOutdated = await this.unlessBlocked(search).catch((error: unknown) =>
        attempt > 20 || frame.isDetached || error instanceof BlockedByDialog ? Promise.reject(error) : true,
      );
      if (!isOutdated || attempt > 20) return answer;
    }
  }

  /** Makes the calls one after the other, on one trip. */
  private async send(frame: PageFrame, calls: string[]): Promise<string[]> {
    const question = `(async (probe) => [${calls.map((call) => `await probe.${call}`).join()}].join("\\n"))(${PROBE})`;
    return this.unlessBlocked(async () => {
      if (this.lacksHooks && !frame.document) await frame.evaluateInPage('""');
      return (await frame.evaluate(question)).split("\n");
    });
  }

  /** The frame of a node that is about to be used. */
  frameFor(node: UiNode): PageFrame {
    if (this.dialog) throw new BlockedByDialog(this.dialog.node());
    const frame = this.frameOf(node.key);
    if (!frame) throw goneError();
    return frame;
  }
}
