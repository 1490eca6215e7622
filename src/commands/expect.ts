import * as z from "zod";
import { replayable, replayableAsWritten } from "../core/action/replay.ts";
import { PalpaError } from "../core/errors.ts";
import { assertionsOf } from "../core/expect/assertions.ts";
import { awaitAssertions } from "../core/expect/await.ts";
import { baselineAssertion } from "../core/expect/baseline.ts";
import { EXPECTED_EVENTS, EXPECTED_STATES, inWords } from "../core/expect/expectation.ts";
import { parseSelector, soleRef } from "../core/selector/parse.ts";
import { didYouMean } from "../core/text/names.ts";
import { parsePattern } from "../core/text/pattern.ts";
import { defineCommand } from "../session/command.ts";
import { expectDeadlock } from "../session/expect-deadlock.ts";
import { expectFile } from "../session/expect-file.ts";
import { keepDownload } from "../session/keep-download.ts";
import { app, flag, hidden, hinted, list, local, target, text, timeout_ms, whole } from "../system/arguments.ts";
import { baselineStore } from "../system/baselines.ts";

const input = z.strictObject({
  app,
  target,
  state: z.enum(EXPECTED_STATES).optional().describe("`visible` by default. `hidden` is not shown or not there; `gone` is not there."),
  text: hinted(z.string().optional(), "Part of the text of target or app"),
  matches: text("Like `text`, with a regular expression, written without slashes."),
  value: text("The target's whole value."),
  count: whole("How many elements match."),
  hidden,
  url: text("A part of the URL, `=` and the whole of it, or a glob for its end."),
  exit_code: z.int().optional().describe("Of the app, or of the last command in a shell."),
  event: hinted(z.string().optional(), "Since the last action: download, popup, dialog, app_error, deadlock, request, signal:NAME"),
  host: text("With `event: deadlock`, a host in place of an app. `text` is then a part of a process's name."),
  method: text("With `event: request`: its method. `text` or `matches` is then about its body."),
  status: whole("With `event: request`: the status of its response."),
  in_view: flag("The claim is about what is on screen now, and not what scrolling would show."),
  file: text("A file that this run has written; with `text`, `matches`, `min_bytes` or `not`. `~` is the app's home."),
  min_bytes: whole("The least size of a download or a file."),
  save_as: local(z.string().optional(), "Where to put a copy of the download."),
  keep_as: local(z.string().optional(), "A name under which to keep a copy of the download in palpa's download folder."),
  baseline: hinted(z.string().optional(), "Stored screenshot's name"),
  mask: list("Selectors of what a baseline ignores."),
  tolerance: z.number().min(0).max(1).optional().describe("The share of a baseline's pixels that may differ; 0 by default."),
  update: flag("Store what is on screen as the baseline."),
  not: flag("Turns each condition round."),
  timeout_ms,
});

const CONDITIONS = ["target", "text", "matches", "url", "exit_code", "event", "baseline", "file"] as const;

type Input = z.output<typeof input>;

/** The conditions that a kind of claim does not look at. They are refused, since the claim would pass without them. */
const UNCHECKED: Record<string, (keyof Input)[]> = {
  file: ["target", "url", "exit_code", "event", "baseline", "in_view"],
  request: ["target", "exit_code", "min_bytes"],
  deadlock: ["target", "matches", "url", "exit_code", "baseline"],
  signal: ["text", "matches", "url"],
};

function checkEventName({ event }: Input): void {
  if (event === undefined || /^signal:./.test(event) || EXPECTED_EVENTS.some((known) => known === event)) return;
  throw new PalpaError(
    "bad_input",
    `${JSON.stringify(event)} is no event.${didYouMean(event, EXPECTED_EVENTS)} Use ${EXPECTED_EVENTS.join(", ")} or signal:NAME.`,
  );
}

function checkCombination(given: Input): void {
  const { event, file } = given;
  const firstGiven = (names: readonly (keyof Input)[] = []): string | undefined => names.find((name) => given[name] !== undefined);
  const refuse = (names: (keyof Input)[] | undefined, message: (name: string) => string): void => {
    const name = firstGiven(names);
    if (name) throw new PalpaError("bad_input", message(name));
  };

  if (event !== "deadlock") refuse(["host"], () => "Of a host, only event: deadlock can be expected.");
  if (file !== undefined) refuse(UNCHECKED.file, (name) => `file does not go with ${name}. Make it a step of its own.`);
  if (event !== undefined) refuse(UNCHECKED[event.replace(/:.*/s, "")], (name) => `${name} does not go with event: ${event}.`);
  if (file === undefined && event !== "download") refuse(["min_bytes"], () => "min_bytes needs a file, or event: download.");
  if (event !== "download" || given.not) refuse(["save_as", "keep_as"], (name) => `${name} needs event: download, without not.`);
  if (event !== "request") refuse(["method", "status"], (name) => `${name} needs event: request.`);
  if (given.target === undefined)
    refuse(event === "request" ? ["state", "value"] : ["state", "value", "count"], (name) => `${name} needs a target.`);
  if (given.hidden && !firstGiven(["count", "value"]) && (given.state ?? "visible") === "visible")
    throw new PalpaError(
      "bad_input",
      "hidden only widens a claim about a count, a value or a state. For what is not shown, give state: hidden.",
    );
  if (given.text !== undefined) refuse(["matches"], () => "Give text or matches, and not both.");
  if (event !== undefined && event !== "request" && given.url !== undefined)
    refuse(["text", "matches"], () => `With event: ${event}, give one of text, matches and url.`);
  if (!firstGiven(CONDITIONS)) throw new PalpaError("bad_input", `expect needs one of ${CONDITIONS.join(", ")}.`);
}

function checkCanFail({ matches, text, url, tolerance }: Input): void {
  if (tolerance === 1) throw new PalpaError("bad_input", "tolerance: 1 lets every pixel differ, so it checks nothing. For 1%, write 0.01.");
  if (matches !== undefined && parsePattern(matches).test("") && !/^\^.*\$$/.test(matches))
    throw new PalpaError("bad_input", `${matches} matches any text, so it checks nothing. Make a part of it required.`);
  if (url !== undefined && /^\^|^\/?\.\*|\\[.?/dw]|\$(\/i?)?$/.test(url))
    throw new PalpaError(
      "bad_input",
      `url takes no regular expression, so ${url} would never match. Give a part, or a glob such as **/orders/*.`,
    );
  if (text?.trim() === "" || url === "")
    throw new PalpaError(
      "bad_input",
      "An empty text or url is part of everything, so it checks nothing. For an empty field, expect its value.",
    );
}

export const expect = defineCommand({
  name: "expect",
  summary: "Wait until a condition holds, or fail with expected against actual.",
  readOnly: true,
  input,
  positional: ["target"],
  check(given) {
    checkEventName(given);
    checkCombination(given);
    checkCanFail(given);
    for (const selector of [given.target ?? [], given.mask ?? []].flat()) parseSelector(selector);
  },
  async run(call, given) {
    const text = given.matches === undefined ? given.text : parsePattern(given.matches);
    if (given.file !== undefined)
      return { app: given.app, held: [await expectFile(call, { ...given, file: given.file, text })], target: undefined, replay: undefined };
    if (given.event === "deadlock")
      return { app: given.app, held: [await expectDeadlock(call, given)], target: undefined, replay: undefined };
    return call.withApp(given, async (ctx) => {
      const selector = given.target === undefined ? undefined : parseSelector(given.target);
      const expectation = { ...given, target: selector, text };
      const assertions = assertionsOf(ctx, expectation);
      if (given.baseline !== undefined) {
        const update = given.update === true || call.step?.updateScreenshots === true;
        if (update && call.policy.readOnly) throw call.policy.refusal("store a baseline");

        assertions.push(
          baselineAssertion(ctx, {
            store: baselineStore(given.baseline, call.step?.baselines, call),
            update,
            target: selector,
            masks: (given.mask ?? []).map(parseSelector),
            tolerance: given.tolerance ?? 0,
          }),
        );
      }
      const results = await awaitAssertions(ctx, assertions, expectation, given.timeout_ms ?? call.settings.timeout_ms);
      if (given.event === "download") keepDownload(call, ctx.app.record, expectation);
      const node = results.find((result) => result.node)?.node;
      const hasRef = call.recorder && selector?.parts[0]?.ref;
      const replay = hasRef
        ? await (node && soleRef(selector) ? replayable(ctx, selector, node) : replayableAsWritten(ctx, selector))
        : undefined;
      const held = results.map(({ expected }) => inWords(expected, given.not));
      return { app: ctx.app.name, held, target: node && ctx.show.element(node), replay };
    });
  },
  render: ({ held }) => `ok: ${held.join("; ")}`,
  replay: (_, { app, replay }) => ({
    $app: app,
    update: undefined,
    ...(replay && { target: replay.selector, $caveat: replay.fragile ? "the selector is a guess at what the ref stood for" : undefined }),
  }),
});
