import type { Driver } from "../../core/model/driver.ts";
import type { WebOptions } from "../../platform/driver-module.ts";

export interface Mock {
  body: string;
  status: number;
  content_type: string;
}

export type Navigation = Pick<WebOptions, "wait_until" | "expect_status"> & { signal: AbortSignal };

/** What only a browser can do. */
export interface BrowserControl {
  go(where: { url: string } | "back" | "forward" | "reload", how: Navigation): Promise<void>;
  mock(pattern: string, reply: Mock): Promise<void>;
  /** Gives how many mocks went. */
  unmock(pattern: string | undefined): Promise<number>;
  saveLogin(path: string, overwrite: boolean): Promise<void>;
  loadLogin(path: string): Promise<void>;
  /** Forgets cookies, storage, mocks and tabs. */
  reset(): Promise<void>;
}

export function browserOf(driver: Driver & { browser?: BrowserControl }): BrowserControl | undefined {
  return driver.browser;
}
