import { unescape as percentDecoded } from "node:querystring";
import type { AppContext } from "../call/app-context.ts";
import { bodyText, requestLine } from "../format/requests.ts";
import type { BlindSpot } from "../model/blind-spots.ts";
import type { NumberedRequest } from "../model/requests.ts";
import { nameDistance } from "../text/names.ts";
import { textsMatching } from "../text/pattern.ts";
import { counted } from "../text/quoting.ts";
import { urlTest } from "../text/urls.ts";
import type { AssertionResult, Expectation } from "./expectation.ts";

const LISTED = 5;

/** A form's body is tried decoded too. Undefined if the body cannot be read. */
function bodyFits(request: NumberedRequest, wanted: string | RegExp): boolean | undefined {
  const body = request.body()?.toString();
  if (body === undefined) return undefined;
  const readings = /^[^\s{[=]+=\S*$/.test(body) ? [body, percentDecoded(body.replaceAll("+", " "))] : [body];
  return typeof wanted === "string" ? readings.some((each) => each.includes(wanted)) : textsMatching(wanted, readings).size > 0;
}

/** Judges the requests that were sent since the last action began. */
export function checkRequests(ctx: AppContext, { url, method, status, count, text }: Expectation): AssertionResult {
  ctx.need("browser", "tell what requests were sent");
  const { kept, mark, count: total } = ctx.app.record.requests;
  const sent = kept.filter(({ number }) => number > mark);
  const fitsUrl = urlTest(url ?? "");
  // Each condition is met, missed, or not known.
  const judged = sent.map((request) => ({
    request,
    verdicts: [
      fitsUrl(request.url),
      method === undefined || request.method === method.toUpperCase(),
      status === undefined || ((request.status ?? request.failure) === undefined ? undefined : request.status === status),
      text === undefined || bodyFits(request, text),
    ],
  }));
  const found = judged.filter(({ verdicts }) => verdicts.every(Boolean));
  const blindSpots = judged.flatMap(({ request: { number }, verdicts }): BlindSpot[] => {
    if (verdicts.includes(false) || !verdicts.includes(undefined)) return [];
    return verdicts.at(-1) === undefined
      ? [{ kind: "untold", detail: `the browser does not hand out the body of request ${number}` }]
      : [{ kind: "unanswered", detail: `request ${number} has no answer yet` }];
  });
  if (sent.length < total - mark) blindSpots.push({ kind: "capped", detail: `only the last ${sent.length} requests are kept` });

  const gap = ({ request, verdicts }: (typeof judged)[number]): number =>
    verdicts.filter((met) => !met).length +
    (verdicts[0] ? 0 : 1 + nameDistance(url ?? "", request.url.replace(/^\w+:\/\/[^/]*|\?.*/g, ""))) +
    (request.isAsset ? 0.5 : 0);
  const nearest = (found.length > 0 ? found : judged.sort((a, b) => gap(a) - gap(b))).slice(0, LISTED).map(({ request }) => {
    const body = text === undefined ? undefined : request.body();
    const shown = body?.length ? ` with ${ctx.show.text(bodyText(body, ctx.call.secrets, 200), 200)}` : "";
    return `#${request.number} ${ctx.show.text(requestLine(request), 200)}${shown}`;
  });
  const expected = [
    counted(count ?? 1, `${method ? `${method.toUpperCase()} ` : ""}request`).replace(/^1 /, count === undefined ? "a " : "1 "),
    url && `to ${ctx.show.text(url)}`,
    status && `answered ${status}`,
    text && `with ${ctx.show.text(String(text))}`,
    "since the last action",
  ];
  const none = sent.length === 0 ? "no request was sent" : `none of the ${sent.length} sent. Nearest: ${nearest.join(", ")}`;
  return {
    holds: count === undefined ? found.length > 0 : found.length === count,
    expected: expected.filter(Boolean).join(" "),
    actual: found.length > 0 ? `${found.length}: ${nearest.join(", ")}` : none,
    blindSpots: found.length > (count ?? 0) ? [] : blindSpots.slice(0, LISTED),
  };
}
