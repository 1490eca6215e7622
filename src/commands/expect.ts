import { readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import * as z from "zod";
import { replayable } from "../core/action/replay.ts";
import { PalpaError } from "../core/errors.ts";
import { assertionsOf } from "../core/expect/assertions.ts";
import { awaitAssertions } from "../core/expect/await.ts";
import { baselineAssertion } from "../core/expect/baseline.ts";
import { EXPECTED_EVENTS, EXPECTED_STATES } from "../core/expect/expectation.ts";
import { parseSelector, selectorText } from "../core/selector/parse.ts";
import { didYouMean } from "../core/text/names.ts";
import { parsePattern } from "../core/text/pattern.ts";
import { defineCommand } from "../session/command.ts";
import { expectDeadlock } from "../session/expect-deadlock.ts";
import { expectFile } from "../session/expect-file.ts";
import { app, flag, hidden, hinted, list, local, target, text, timeout_ms, whole } from "../system/arguments.ts";
import { baselineStore } from "../system/baselines.ts";
import { writeAtomically } from "../system/files.ts";

const input = z.strictObject({
  app,
  target,
  state: z.enum(EXPECTED_STATES).optional().describe("`visible` by default. `hidden` is not shown or not there; `gone` is not there."),
  text: hinted(z.string().optional(), "Part of the text of target or app"),
  matches: text("Like `text`, with a regular expression, written without slashes."),
  value: text("The target's whole value."),
  count: whole("How many elements match."),
  hidden,
  url: text("A part of the URL, or `=` and the whole of it."),
  exit_code: z.int().optional().describe("Of the app, or of the last command in a shell."),
  event: hinted(z.string().optional(), "Since the last action: download, popup, dialog, app_error, deadlock, request, signal:NAME"),
  host: text("With `event: deadlock`, a host in place of an app. `text` is then a part of a process's name."),
  method: text("With `event: request`: its method. `url` is then a part or a glob, and `text` or `matches` is about its body."),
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

export const expect = defineCommand({
  name: "expect",
  summary: "Wait until a condition holds, or fail with expected against actual.",
  readOnly: true,
  input,
  positional: ["target"],
  check(given) {
    const { event } = given;
    if (given.host !== undefined && event !== "deadlock")
      throw new PalpaError("bad_input", "Of a host, only event: deadlock can be expected.");
    const stray = (["target", "url", "exit_code", "event", "baseline", "in_view"] as const).find((name) => given[name] !== undefined);
    if (given.file !== undefined && stray) throw new PalpaError("bad_input", `file does not go with ${stray}. Make it a step of its own.`);
    if (given.min_bytes !== undefined && given.file === undefined && event === undefined)
      throw new PalpaError("bad_input", "min_bytes needs a file, or event: download.");
    const misplaced = (event === "request" ? (["target", "exit_code", "min_bytes"] as const) : (["method", "status"] as const)).find(
      (name) => given[name] !== undefined,
    );
    if (misplaced) throw new PalpaError("bad_input", `${misplaced} ${event === "request" ? "does not go with" : "needs"} event: request.`);
    const needy = (["state", "value", "count"] as const).find(
      (name) => given[name] !== undefined && !(name === "count" && event === "request"),
    );
    if (needy && given.target === undefined) throw new PalpaError("bad_input", `${needy} needs a target.`);
    if (CONDITIONS.every((name) => given[name] === undefined))
      throw new PalpaError("bad_input", `expect needs one of ${CONDITIONS.join(", ")}.`);
    if (given.matches !== undefined && given.text !== undefined) throw new PalpaError("bad_input", "Give text or matches, and not both.");
    if (given.matches !== undefined && parsePattern(given.matches).test("") && !/^\^.*\$$/.test(given.matches))
      throw new PalpaError("bad_input", `${given.matches} matches any text, so it checks nothing. Make a part of it required.`);
    if (given.text?.trim() === "" || given.url === "")
      throw new PalpaError(
        "bad_input",
        "An empty text or url is part of everything, so it checks nothing. For an empty field, expect its value.",
      );
    if (event !== undefined && !/^signal:./.test(event) && !EXPECTED_EVENTS.some((known) => known === event)) {
      throw new PalpaError(
        "bad_input",
        `${JSON.stringify(event)} is no event.${didYouMean(event, EXPECTED_EVENTS)} Use ${EXPECTED_EVENTS.join(", ")} or signal:NAME.`,
      );
    }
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
      const shown = call.recorder && selector?.parts[0]?.ref ? ctx.call.refs.get(selector.parts[0].ref)?.identity : undefined;
      const results = await awaitAssertions(ctx, assertions, expectation, given.timeout_ms ?? call.settings.timeout_ms);
      const download = ctx.app.record.events.findLast(({ kind, text }) => kind === "download" && text.includes(given.text ?? ""));
      if (given.save_as !== undefined && download?.path)
        writeAtomically(resolve(call.cwd, given.save_as), readFileSync(download.path), { overwrite: true });
      if (given.keep_as !== undefined && download?.path)
        writeAtomically(
          resolve(
            call.settings.state_dir,
            "downloads",
            basename(given.keep_as)
              .replace(/[^\p{L}\p{N}._-]/gu, "_")
              .replace(/^\.*/, "") || "download",
          ),
          readFileSync(download.path),
          { overwrite: true },
        );
      const node = results.find((result) => result.node)?.node;
      // What has gone can only be named by what it was.
      const replay =
        shown &&
        selector &&
        (node
          ? await replayable(ctx, selector, node)
          : { selector: `${shown.role}${shown.name ? ` ${selectorText(shown.name)}` : ""}`, fragile: true });
      const held = results.map(({ expected }) => `${given.not ? "not " : ""}${expected}`);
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
