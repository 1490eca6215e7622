import { afterAll } from "vitest";
import { type AppHandle, Palpa } from "../../src/index.ts";
import { type Page, serve } from "../support/site.ts";

export const BRIEFLY = { timeout_ms: 200 };

/** One browser for a test file, and `show`, which puts a page in it. */
export async function browsing(pages: Record<string, Page> = {}) {
  const site = await serve(pages);
  const palpa = new Palpa({ settings: { timeout_ms: 15_000, hang_ms: 20_000, settle_ms: 8000 } });
  afterAll(() => palpa.close());
  let app: AppHandle | undefined;
  let count = 0;
  async function show(body: string): Promise<AppHandle> {
    site.pages[`/page${++count}`] = body;
    app ??= await palpa.open({ driver: "web" });
    await app.browser("goto", `${site.url}/page${count}`);
    return app;
  }
  /** An action's reply as an agent reads it. */
  const reply = async (action: string, target?: string, value?: string) =>
    (await palpa.reply("act", { app: app?.name, action, target, value })).text;
  return { site, palpa, show, reply };
}
