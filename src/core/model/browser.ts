export interface Mock {
  body: string;
  status: number;
  content_type: string;
  /** In capitals. Without it, the mock answers every method. */
  method?: string;
  delay_ms?: number;
  /** The request fails as if the connection had. */
  abort?: boolean;
}

export type GotoOptions = {
  wait_until?: "commit" | "domcontentloaded" | "load" | "networkidle";
  expect_status?: number;
  signal: AbortSignal;
};

/** What only a browser can do. */
export interface BrowserControl {
  go(where: { url: string } | "back" | "forward" | "reload", how: GotoOptions): Promise<void>;
  mock(pattern: string, reply: Mock): Promise<void>;
  /** Gives how many mocks went. */
  unmock(pattern: string | undefined, method?: string): Promise<number>;
  setOffline(offline: boolean): Promise<void>;
  saveLogin(path: string, overwrite: boolean): Promise<void>;
  loadLogin(path: string): Promise<void>;
  /** From now on, no tab or form may go to an address that does not begin with this. */
  confineTo(prefix: string): Promise<void>;
  /** Forgets cookies, storage, mocks and tabs. */
  reset(): Promise<void>;
}
