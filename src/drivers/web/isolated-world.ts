// The probe runs in a JavaScript world of its own, which shares the DOM with the page and none of its globals.
import type { CDPSession, Frame, Page } from "playwright-core";
import { messageOf } from "../../core/errors.ts";
import { PROBE, probeSource } from "../../platform/page/scripts.ts";
import { adoptClosedRoots } from "./closed-roots.ts";

const WORLD = "palpa";
const LOST = "The context was destroyed.";

/** Throws what the script threw. */
export async function evaluateIn(session: CDPSession, expression: string, contextId?: number): Promise<string | undefined> {
  const { result, exceptionDetails } = await session.send("Runtime.evaluate", {
    expression,
    contextId,
    awaitPromise: true,
    returnByValue: true,
    // A script of the user's may do what only a person may, such as opening a popup.
    userGesture: contextId === undefined,
  });
  if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
  return result.value;
}

/** Chromium's protocol sessions for one tab: its own, and one for each frame that runs in another process. */
export class Sessions {
  readonly worlds = new Map<string, IsolatedWorld>();
  private readonly ofFrames = new WeakMap<Frame, Promise<Target | undefined>>();

  constructor(private readonly page: Page) {
    page.on("framenavigated", (frame) => {
      const known = this.ofFrames.get(frame);
      void known?.then((target) => (!target || target.isClosed) && this.ofFrames.delete(frame));
    });
  }

  get browserVersion(): number {
    return Number.parseInt(this.page.context().browser()?.version() ?? "0", 10);
  }

  /** Undefined in a browser other than Chromium. */
  async main(): Promise<IsolatedWorld | undefined> {
    const target = await this.attach(this.page);
    return target && new IsolatedWorld(this, target.id, target.session);
  }

  async ownSessionOf(frameId: string): Promise<CDPSession | undefined> {
    const frames = this.page.frames().filter((frame) => frame.parentFrame());
    for (const frame of frames) if (!this.ofFrames.has(frame)) this.ofFrames.set(frame, this.attach(frame));
    const targets = await Promise.all(frames.map((frame) => this.ofFrames.get(frame)));
    return targets.find((target) => target?.id === frameId && !target.isClosed)?.session;
  }

  /** Asks nothing that the page's process must answer, since that may be stuck. */
  private async attach(subject: Page | Frame): Promise<Target | undefined> {
    try {
      const session = await this.page.context().newCDPSession(subject);
      const target = { session, id: "", isClosed: false };
      session.on("close", () => {
        target.isClosed = true;
      });
      session.on("Page.frameNavigated", ({ frame }) => this.worlds.get(frame.id)?.navigated());
      session.on("Page.frameDetached", ({ frameId, reason }) => reason === "remove" && this.worlds.delete(frameId));
      // The probe's guards have to listen before the page does. Where this comes too late, the first question brings the probe.
      session.send("Page.enable").catch(() => {});
      session.send("Page.addScriptToEvaluateOnNewDocument", { source: probeSource(), worldName: WORLD }).catch(() => {});
      target.id = (await session.send("Target.getTargetInfo")).targetInfo.targetId;
      return target;
    } catch {
      // A frame in its parent's process has no session of its own.
      return undefined;
    }
  }
}

interface Target {
  session: CDPSession;
  id: string;
  isClosed: boolean;
}

interface Context {
  session: CDPSession;
  id: number;
  /** Its probe has been told which frame it is in. */
  isClaimed?: boolean;
  /** From when on a look that need not be complete searches for closed shadow roots again. */
  rootsDueAt?: number;
  document?: Promise<string | undefined>;
}

/** The protocol's id of the document's object. */
function documentOf(context: Context): Promise<string | undefined> {
  context.document ??= context.session
    .send("Runtime.evaluate", { expression: "document", contextId: context.id })
    .then(({ result }) => result.objectId);
  return context.document;
}

/** The probe's world in one frame, across the frame's documents and processes. */
export class IsolatedWorld {
  private context: Promise<Context> | undefined;

  constructor(
    private readonly sessions: Sessions,
    private readonly frameId: string,
    /** That of the tab, or of the frame around this one. */
    readonly outerSession: CDPSession,
  ) {
    sessions.worlds.set(frameId, this);
  }

  get isDetached(): boolean {
    return this.sessions.worlds.get(this.frameId) !== this;
  }

  navigated(): void {
    this.context = undefined;
    // The next question comes soon, and then finds its way ready. It reports whatever fails here.
    this.connected()
      .then(documentOf)
      .catch(() => {});
  }

  /** `question` must give a string. */
  async evaluate(question: string): Promise<string> {
    for (let attempt = 0; attempt < 3; attempt++) {
      const connecting = this.connected();
      const context = await connecting;
      const { session } = context;
      const answer = await this.ask(context, question).catch((error: unknown) => {
        if (/Cannot find context/.test(messageOf(error))) return undefined;
        if (session === this.outerSession || !/closed|detached/.test(messageOf(error))) throw error;
        if (this.context === connecting) this.context = undefined;
        throw new Error(LOST);
      });
      if (answer !== undefined) return answer;
      if (this.context === connecting) this.context = undefined;
    }
    throw new Error(LOST);
  }

  /** True if the probe has learnt of a closed shadow root. Unless it is `needed`, a large document is searched less often. */
  async findClosedRoots(needed: boolean): Promise<boolean> {
    const context = await this.connected();
    if (!needed && Date.now() < (context.rootsDueAt ?? 0)) return false;
    const { adopted, size } = await adoptClosedRoots(context.session, context.id, await documentOf(context), this.sessions.browserVersion);
    context.rootsDueAt = Date.now() + 1000 + size / 10;
    return adopted;
  }

  /** The world of the frame that an element shows. */
  async childAt(key: string): Promise<IsolatedWorld | undefined> {
    const { session, id } = await this.connected();
    const { objectId } = (await session.send("Runtime.evaluate", { expression: `${PROBE}.elementAt("${key}")`, contextId: id })).result;
    if (!objectId) return undefined;
    const [{ node }] = await Promise.all([
      session.send("DOM.describeNode", { objectId }),
      session.send("Runtime.releaseObject", { objectId }),
    ]);
    return node.frameId === undefined ? undefined : new IsolatedWorld(this.sessions, node.frameId, session);
  }

  /** Undefined if the context is no longer this frame's. */
  private async ask(context: Context, question: string): Promise<string | undefined> {
    const { session, id, isClaimed } = context;
    // Each process counts its contexts from 1, so an old number may mean another frame by now.
    if (isClaimed) return evaluateIn(session, `${PROBE}?.frame === "${this.frameId}" ? ${question} : undefined`, id);
    const first = `${PROBE} && (${PROBE}.frame ??= "${this.frameId}") === "${this.frameId}" ? ${question} : undefined`;
    const answer = (await evaluateIn(session, first, id)) ?? (await evaluateIn(session, `${probeSource()};${first}`, id));
    context.isClaimed = true;
    return answer;
  }

  private connected(): Promise<Context> {
    if (this.context) return this.context;
    const connecting = this.connect();
    this.context = connecting;
    connecting.catch(() => {
      if (this.context === connecting) this.context = undefined;
    });
    return connecting;
  }

  private connect(): Promise<Context> {
    const { frameId } = this;
    const enter = async (session: CDPSession): Promise<Context> => ({
      session,
      id: (await session.send("Page.createIsolatedWorld", { frameId, worldName: WORLD })).executionContextId,
    });
    return enter(this.outerSession).catch(async (error: unknown) => {
      if (!/No frame/.test(messageOf(error))) throw error;
      const own = await this.sessions.ownSessionOf(frameId);
      // It may be on its way to another process.
      return own ? enter(own) : Promise.reject(new Error(LOST));
    });
  }
}
