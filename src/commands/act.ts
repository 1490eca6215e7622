import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import * as z from "zod";
import { checkArguments, perform } from "../core/action/perform.ts";
import { renderAction } from "../core/action/render.ts";
import type { ActionResult } from "../core/action/request.ts";
import { ACTIONS } from "../core/action/request.ts";
import { checkTouchArguments } from "../core/action/touch.ts";
import { PalpaError, toPalpaError } from "../core/errors.ts";
import { parseModifier } from "../core/model/keys.ts";
import type { Point } from "../core/model/node.ts";
import { parseSelector, type Selector } from "../core/selector/parse.ts";
import type { CallerContext } from "../platform/driver-module.ts";
import { defineCommand } from "../session/command.ts";
import { checkKeeping, keep, keeping, keptLines } from "../session/values.ts";
import { app, flag, hinted, list, target, text, timeout_ms, whole } from "../system/arguments.ts";
import { checkReadable } from "../system/file-roots.ts";
import { isFile, isFolder } from "../system/files.ts";
import { inShell, inUnknownProgram } from "../system/quoting.ts";

const input = z.strictObject({
  app,
  action: z.enum(ACTIONS).describe("What to do."),
  target,
  value: hinted(
    z.string().optional(),
    "Text; keys (Control+S); item or menu path (File > Save); scroll (down 3); swipe (left); pinch (2); files (a,b)",
  ),
  to: hinted(z.string().optional(), "Drag end: selector, or x,y measured as x is"),
  position: z.enum(["before", "after"]).optional().describe("The side of the `to` element on which a drag ends."),
  to_x: z.number().optional().describe("Where in the `to` element a drag ends, from its top left corner."),
  to_y: z.number().optional().describe("Goes with `to_x`."),
  x: hinted(z.number().optional(), "Inside target, or a pixel of frame"),
  y: z.number().optional().describe("Goes with `x`."),
  frame: text("The screenshot that `x` and `y` are pixels of."),
  modifiers: list("Keys to hold: Control, Alt, Shift, Meta."),
  hold_ms: whole("How long a click stays pressed, or a drag before it moves."),
  touch: flag("Click or drag with a finger."),
  secret: flag("Keep the value out of replies, logs, scenarios and reports."),
  expect: hinted(z.string().optional(), "Selector that must then appear"),
  ...keeping,
  expect_status: whole("The HTTP status of the page that the action loads. Without it, 500 or more fails."),
  timeout_ms,
});

const selectorOf = (written: string | undefined): Selector | undefined => (written === undefined ? undefined : parseSelector(written));

function endOf(written: string | undefined): Selector | Point | undefined {
  const [, x, y] = /^\s*(-?[\d.]+)\s*,\s*(-?[\d.]+)\s*$/.exec(written ?? "") ?? [];
  return x === undefined ? selectorOf(written) : { x: Number(x), y: Number(y) };
}

function pointOf({ x, y }: Partial<Point>, names = "x and y"): Point | undefined {
  if ((x === undefined) !== (y === undefined)) throw new PalpaError("bad_input", `Give both ${names}, or neither.`);
  return x === undefined || y === undefined ? undefined : { x, y };
}

const dropOffsetOf = ({ to_x: x, to_y: y }: z.output<typeof input>): Point | undefined => pointOf({ x, y }, "to_x and to_y");

/** One file or folder, even with a comma in its name, or several with commas or line breaks between them. */
function filesIn(written: string, call: CallerContext): string[] {
  const { cwd } = call;
  // An empty value would otherwise upload the working folder.
  const isUploadFolder = (path: string): boolean => written.trim() !== "" && isFolder(path);
  const exists = (path: string): boolean => isFile(path) || isUploadFolder(path);
  const paths = exists(resolve(cwd, written)) ? [resolve(cwd, written)] : written.split(/[,\n]/).map((name) => resolve(cwd, name.trim()));
  for (const path of paths) checkReadable(call, path);
  // A link in a folder may lead out of it.
  for (const folder of paths.filter(isUploadFolder))
    for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" })) checkReadable(call, resolve(folder, name));
  const missing = paths.find((path) => !exists(path));
  if (missing) throw new PalpaError("bad_input", `There is no file ${missing} to upload. Check the path.`);
  return paths;
}

export const act = defineCommand({
  name: "act",
  summary:
    "Do one checked action; the reply says what changed. fill replaces text, type and press send keys, submit sends a line and Enter (in a shell it returns output and exit code), accept and dismiss answer a dialog.",
  readOnly: false,
  input,
  positional: ["action", "target", "value"],
  check(given) {
    checkArguments(given.action, { ...given, at: pointOf(given), toOffset: dropOffsetOf(given) });
    [given.target, given.expect].map(selectorOf);
    checkTouchArguments(given);
    checkKeeping(given);
    if (given.into !== undefined && given.action !== "submit")
      throw new PalpaError("bad_input", "Of the actions, only submit has a result for into. Use read.");
    endOf(given.to);
    given.modifiers?.map(parseModifier);
  },
  run: (call, given) =>
    call.withApp(given, async (ctx): Promise<ActionResult & { kept?: Record<string, string> }> => {
      const atPrompt = async (): Promise<boolean> => ctx.ask(async (driver) => (await driver.shell?.atPrompt()) === true);
      if (given.into !== undefined && !(await atPrompt()))
        throw new PalpaError("bad_input", "into keeps the output of a shell command, and no shell is at its prompt. Use read.");
      const pieces = ctx.app.driver.shell && call.valuePieces;
      const result = await perform(ctx, {
        action: given.action,
        target: selectorOf(given.target),
        value: pieces ? ((await atPrompt()) ? inShell : inUnknownProgram)(pieces) : given.value,
        files: given.action === "upload" ? filesIn(given.value ?? "", call) : undefined,
        to: endOf(given.to),
        position: given.position,
        toOffset: dropOffsetOf(given),
        expectStatus: given.expect_status,
        at: pointOf(given),
        frame: given.frame === undefined ? undefined : call.session.frames.get(given.frame),
        modifiers: (given.modifiers ?? []).map(parseModifier),
        holdMs: given.hold_ms,
        touch: given.touch,
        expect: selectorOf(given.expect),
        timeoutMs: given.timeout_ms ?? call.settings.timeout_ms,
        waitsOutObstacles: given.timeout_ms !== undefined,
        recording: call.recorder !== undefined,
      });
      try {
        return { ...result, kept: keep(call, given, result.output ?? "") };
      } catch (error) {
        // The command has run, so it stays in the recording and is never sent again.
        const failure = toPalpaError(error);
        failure.details.delivered = true;
        throw Object.assign(failure, { partialResult: result });
      }
    }),
  render: (result) => [renderAction(result), ...keptLines(result.kept)].join("\n"),
  replay(given, { app, target, exit_code, replay: { fragile, secret, ...place } = {} }) {
    // A selector that the caller wrote stays as written, with its variables.
    const changed = Object.entries(place).filter(([name, value]) => value !== undefined && value !== Reflect.get(given, name));
    const $caveat = fragile
      ? given.frame
        ? "recorded as pixels, so it breaks when the layout changes"
        : "found by position or CSS, so it breaks when the screen is rearranged"
      : undefined;
    return {
      ...Object.fromEntries(changed),
      frame: undefined,
      ...(given.expect?.includes("@e") ? { expect: undefined } : {}),
      $app: app,
      $exitCode: exit_code || undefined,
      $caveat,
      $field: secret ?? (given.secret ? target?.name || "secret" : undefined),
    };
  },
});
