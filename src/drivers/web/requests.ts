import type { BrowserContext, Request } from "playwright-core";
import { maskFields } from "../../core/format/requests.ts";
import type { AppLink } from "../../core/model/driver.ts";
import type { Message, SentRequest } from "../../core/model/requests.ts";
import { TIMED_OUT, within } from "../../core/waiting.ts";
import { isForeign } from "./page-logs.ts";

const ASSETS = ["script", "stylesheet", "image", "font", "media", "manifest", "texttrack"];
/** A response may be a stream that never ends. */
const ANSWER_MS = 2000;

function pageUrlOf(request: Request): string {
  try {
    const frame = request.frame();
    return request.isNavigationRequest() && !frame.parentFrame() ? request.url() : frame.page().url();
  } catch {
    // A service worker's request has no frame, and neither has the first of a new tab.
    return request.url();
  }
}

/** The browser keeps a body to itself if that holds a file or is a stream. */
function bodyOf(request: Request): Buffer | undefined {
  const { "content-type": type, "content-length": length = type ? "" : "0" } = request.headers();
  return request.postDataBuffer() ?? (length === "0" || /^(GET|HEAD)$/.test(request.method()) ? Buffer.alloc(0) : undefined);
}

async function soon<T>(answer: Promise<T>): Promise<T | undefined> {
  // The browser forgets a request when its page goes.
  const outcome = await within(ANSWER_MS, answer).catch(() => undefined);
  return outcome === TIMED_OUT ? undefined : outcome;
}

async function messagesOf(request: Request, isAnswered: boolean): Promise<{ request: Message; response?: Message }> {
  const response = isAnswered ? await soon(request.response()) : undefined;
  const [sent, got, body] = await Promise.all([
    soon(request.allHeaders()),
    response && soon(response.allHeaders()),
    response && soon(response.body()),
  ]);
  const own = bodyOf(request);
  return {
    request: { headers: sent ?? request.headers(), body: own, lacking: own ? undefined : "the browser does not hand it out" },
    response: response
      ? {
          headers: got ?? response.headers(),
          body: body ?? undefined,
          lacking: body ? undefined : "it has not ended, or the browser no longer has it",
        }
      : undefined,
  };
}

/** Tells the core of every request, and logs those that fail. */
export function forwardRequests(context: BrowserContext, link: AppLink): void {
  const known = new WeakMap<Request, { sent: SentRequest; number?: number }>();
  const ended = (request: Request, outcome: { status: number } | { failure: string }, isError: boolean): void => {
    const { sent, number } = known.get(request) ?? {};
    if (!sent) return;
    Object.assign(sent, outcome);
    const text = `${Object.values(outcome)[0]} ${sent.method} ${maskFields(sent.url)}`;
    if (isError) link.log({ source: "network", level: "error", text, foreign: sent.foreign, request: number });
    link.changed();
  };
  context.on("request", (request) => {
    const url = request.url();
    // The browser asks for an icon by itself, whether the page has one or not.
    if (url.endsWith("/favicon.ico") || /^(data|blob):/.test(url)) return;
    const sent: SentRequest = {
      time: Date.now(),
      method: request.method(),
      url,
      isAsset: ASSETS.includes(request.resourceType()),
      foreign: isForeign(url, pageUrlOf(request)),
      body: () => bodyOf(request),
      messages: () => messagesOf(request, sent.status !== undefined),
    };
    known.set(request, { sent, number: link.requested?.(sent) });
  });
  context.on("response", (response) => ended(response.request(), { status: response.status() }, response.status() >= 400));
  context.on("requestfailed", (request) => {
    const failure = request.failure()?.errorText ?? "failed";
    ended(request, { failure }, !/ABORTED|cancelled/i.test(failure));
  });
}
