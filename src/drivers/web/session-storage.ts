import type { Page } from "playwright-core";
import { originOf } from "./page-logs.ts";
import type { Tab } from "./tab.ts";

export interface SessionStore {
  origin: string;
  entries: [string, string][];
}

/** That of each origin which the tab shows. */
export async function sessionStorageOf(tab: Tab): Promise<SessionStore[]> {
  const stores = await Promise.all([...new Set([tab.main, ...tab.frames()])].map((frame) => tab.ask(frame, "sessionStorage")));
  return [...new Map(stores.filter(({ entries }) => entries.length > 0).map((store) => [store.origin, store])).values()];
}

/** Fills each store before the next page of its origin runs, and only then, so that logging out lasts. Gives what calls the rest off. */
export async function seedSessionStorage(page: Page, stores: SessionStore[]): Promise<() => Promise<void>> {
  const fill = ({ origin, entries }: SessionStore): void => {
    if (location.origin !== origin) return;
    sessionStorage.clear();
    for (const [name, value] of entries) sessionStorage.setItem(name, value);
  };
  const scripts = new Map<string, { dispose(): Promise<void> }>();
  for (const store of stores) scripts.set(store.origin, await page.addInitScript(fill, store));
  const end = async (origin: string): Promise<void> => {
    const script = scripts.get(origin);
    scripts.delete(origin);
    // This fails only if the tab has closed.
    await script?.dispose().catch(() => {});
  };
  const onLoaded = (): void => {
    for (const frame of page.frames()) void end(originOf(frame.url()));
  };
  page.on("domcontentloaded", onLoaded).on("load", onLoaded);
  return async () => {
    page.off("domcontentloaded", onLoaded).off("load", onLoaded);
    await Promise.all([...scripts.keys()].map(end));
  };
}
