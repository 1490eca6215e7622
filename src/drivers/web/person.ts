// What a person does in the tabs of a browser, in their frames and in the browser's own dialogs.

import type { CDPSession } from "playwright-core";
import type { SeenInput } from "../../core/model/capabilities.ts";
import type { TreeRequest } from "../../core/model/driver.ts";
import { Notifier } from "../../core/waiting.ts";
import { treeIn } from "./frames.ts";
import type { PageFrame } from "./page-frame.ts";
import type { Tab } from "./tab.ts";
import type { Tabs } from "./tabs.ts";

export class PersonAtBrowser {
  private readonly events: SeenInput[] = [];
  private readonly notifier = new Notifier();
  private readonly asked = new Set<PageFrame>();
  private readonly sessions = new WeakMap<Tab, CDPSession>();

  constructor(private readonly tabs: Tabs) {}

  async next(capMs: number, bounds: TreeRequest): Promise<SeenInput[]> {
    const asking: Promise<void>[] = [];
    for (const tab of this.tabs.all) {
      await this.watchDialogs(tab);
      // A frame is known only once a look has gone into it.
      if (!tab.dialog && tab.page.frames().length > tab.frames().length) await treeIn(tab, tab.main, bounds, undefined);
      for (const frame of tab.dialog ? [] : tab.frames()) if (!this.asked.has(frame)) asking.push(this.listen(tab, frame, capMs, bounds));
    }
    if (this.events.length === 0) await (capMs > 0 ? this.notifier.wait(capMs) : Promise.all(asking));
    return this.events.splice(0);
  }

  private async listen(tab: Tab, frame: PageFrame, capMs: number, bounds: TreeRequest): Promise<void> {
    this.asked.add(frame);
    // A document that goes, or opens a dialog, has told of the input that caused that.
    const events = await tab.ask(frame, "nextInput", capMs, bounds).catch(() => undefined);
    this.asked.delete(frame);
    this.events.push(...(events ?? []));
    if (events) this.notifier.notify();
  }

  /** Only the protocol tells how a dialog was answered. */
  private async watchDialogs(tab: Tab): Promise<void> {
    if (this.sessions.has(tab)) return;
    const session = await tab.page.context().newCDPSession(tab.page);
    this.sessions.set(tab, session);
    session.on("Page.javascriptDialogClosed", ({ result, userInput }) => {
      this.events.push({ kind: "answer", accepted: result, text: userInput, nodes: [] });
      this.notifier.notify();
    });
    await session.send("Page.enable");
  }
}
