import type { BrowserContext, Page } from "playwright-core";
import { PalpaError } from "../../core/errors.ts";
import type { AppLink } from "../../core/model/driver.ts";
import { Notifier } from "../../core/waiting.ts";
import { Tab } from "./tab.ts";

/** The tabs of one app. A new one is followed, and left again when it closes. */
export class Tabs {
  /** In the order of opening. */
  readonly all: Tab[] = [];
  /** Notifies when a tab, a document, a download or a dialog comes or goes. */
  readonly notifier = new Notifier();
  opened = 0;
  /** The active one is last. */
  private used: Tab[] = [];

  constructor(
    context: BrowserContext,
    private readonly link: AppLink,
    private readonly onTab: (tab: Tab) => void,
  ) {
    for (const page of context.pages()) this.add(page, page.url() !== "about:blank");
    context.on("page", (page) => {
      this.add(page);
      this.opened++;
      void page.opener().then((opener) => opener && link.event({ kind: "popup", text: page.url() }));
    });
  }

  get active(): Tab {
    const tab = this.used.at(-1);
    if (!tab) throw new PalpaError("app_gone", "The last tab has closed. Open the page again.");
    return tab;
  }

  activate(tab: Tab): void {
    this.used = [...this.used.filter((each) => each !== tab), tab];
  }

  /** The tab that a key is, or is in. */
  holding(key: string): Tab | undefined {
    return this.all.find((tab) => tab.key === key || tab.frameOf(key) || tab.dialog?.nodes().some((node) => node.key === key));
  }

  private add(page: Page, wasOpen = false): void {
    const announce = (): void => {
      this.notifier.notify();
      this.link.changed();
    };
    const tab = new Tab(
      page,
      ({ message }) => {
        this.link.event({ kind: "dialog", text: message });
        announce();
      },
      wasOpen,
    );
    this.all.push(tab);
    this.activate(tab);
    const remove = (): void => {
      if (this.all.includes(tab)) this.all.splice(this.all.indexOf(tab), 1);
      this.used = this.used.filter((each) => each !== tab);
      announce();
    };
    page.on("framenavigated", announce).on("load", announce);
    page.once("crash", () => {
      this.link.log({ source: "stderr", level: "critical", text: `The process of the page ${page.url()} has crashed or was killed.` });
      remove();
      if (this.all.length === 0) this.link.ended({ lost: true });
    });
    page.once("close", () => {
      remove();
      // The tabs of a browser that has died close too, just before it is known to have gone.
      if (this.all.length === 0)
        setImmediate(() => this.link.ended(page.context().browser()?.isConnected() ? { exit_code: 0 } : { lost: true }));
    });
    this.onTab(tab);
    announce();
  }
}
