export interface Mock {
  body: string;
  status: number;
  content_type: string;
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
  unmock(pattern: string | undefined): Promise<number>;
  saveLogin(path: string, overwrite: boolean): Promise<void>;
  loadLogin(path: string): Promise<void>;
  /** Forgets cookies, storage, mocks and tabs. */
  reset(): Promise<void>;
}
