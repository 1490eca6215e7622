import type { ElementHandle, Frame, Page } from "playwright-core";
import { goneError } from "../../platform/page/document.ts";
import { HOOKS, hooksSource, PROBE, probeSource } from "../../platform/page/scripts.ts";
import { evaluateIn, type IsolatedWorld } from "./isolated-world.ts";

/** The top document of a tab, or a frame in it. Frames are found from the top down, by the keys of the elements that show them. */
export class PageFrame {
  /** Starts the keys of the document that answered last. */
  document: string | undefined;
  isBlank = false;
  private world: IsolatedWorld | undefined;
  private readonly children = new Map<string, Promise<PageFrame | undefined>>();
  private own: Promise<Frame> | undefined;

  constructor(
    private readonly page: Page,
    /** Only Chromium gives one. Elsewhere the probe shares the page's world. */
    readonly ready: Promise<IsolatedWorld | undefined>,
    readonly host?: { frame: PageFrame; key: string },
  ) {
    void ready.then((world) => {
      this.world = world;
    });
  }

  get isDetached(): boolean {
    const { host } = this;
    return (
      host !== undefined && (this.world?.isDetached === true || host.frame.isDetached || !host.key.startsWith(`${host.frame.document}#`))
    );
  }

  /** Evaluates an expression beside the probe. It must give a string. */
  async evaluate(question: string): Promise<string> {
    const world = await this.ready;
    if (world) return world.evaluate(question);
    const frame = await this.playwrightFrame();
    return (await frame.evaluate<string | undefined>(`${PROBE} && ${question}`)) ?? frame.evaluate<string>(`${probeSource()};${question}`);
  }

  /** Evaluates an expression in the page's own world, beside the hooks. It must give a string. */
  async evaluateInPage(expression: string): Promise<string> {
    const session = this.host ? undefined : (await this.ready)?.outerSession;
    const run = async (source: string): Promise<string | undefined> =>
      session ? evaluateIn(session, source) : (await this.playwrightFrame()).evaluate<string | undefined>(source);
    // A page that was open before palpa came has no hooks yet.
    return (await run(`${HOOKS} && ${expression}`)) ?? (await run(`${hooksSource()};${expression}`)) ?? "";
  }

  /** The caller disposes of it. */
  async handleOf(key: string): Promise<ElementHandle> {
    await this.evaluateInPage('""');
    const element = (await (await this.playwrightFrame()).evaluateHandle(`${HOOKS}.elementAt("${key}")`)).asElement();
    return element ?? Promise.reject(goneError());
  }

  async childAt(key: string): Promise<PageFrame | undefined> {
    const known = await this.children.get(key)?.catch(() => undefined);
    if (known && !known.isDetached) return known;
    const finding = this.findChild(key);
    this.children.set(key, finding);
    return finding;
  }

  /** Lets go of a frame that has gone. */
  drop(): void {
    this.host?.frame.children.delete(this.host.key);
  }

  private async findChild(key: string): Promise<PageFrame | undefined> {
    const world = await this.ready;
    const inner = await world?.childAt(key);
    return world && !inner ? undefined : new PageFrame(this.page, Promise.resolve(inner), { frame: this, key });
  }

  private playwrightFrame(): Promise<Frame> {
    const { host } = this;
    const find = async (): Promise<Frame> => {
      if (!host) return this.page.mainFrame();
      const element = await host.frame.handleOf(host.key);
      return (await element.contentFrame().finally(() => element.dispose())) ?? Promise.reject(goneError());
    };
    this.own ??= find();
    return this.own;
  }
}
