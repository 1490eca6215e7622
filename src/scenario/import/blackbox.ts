// Turns a ui-blackbox scenario into one of ours, one step for each of its steps.

import { existsSync } from "node:fs";
import { resolve } from "node:path";
import * as z from "zod";
import { selectorText } from "../../core/selector/parse.ts";
import { didYouMean } from "../../core/text/names.ts";
import { escapeVariables } from "../../core/text/quoting.ts";
import type { YamlFile } from "../../system/yaml-file.ts";
import { FORMAT_VERSION, isMapping } from "../format/keys.ts";
import type { Arguments } from "../format/model.ts";
import { inFrames, readingsOf } from "./loose.ts";

const text = z.string().optional();
const number = (fallback: number): z.ZodDefault<z.ZodNumber> => z.number().default(fallback);
const INTERACTIONS = {
  click: "click",
  dblclick: "double_click",
  hover: "hover",
  focus: "focus",
  check: "check",
  uncheck: "uncheck",
  clear: "clear",
  scroll_into_view: "scroll",
  type: "fill",
  select: "select",
  press: "press",
  upload: "upload",
};
const WITH_VALUE = ["type", "select", "press", "upload"];
const SECRET = /password|passwd|pwd|token|secret|credential|apikey|api_key|auth/i;
const SELECTOR_WAIT_MS = 2000;

/** ui-blackbox fills in variables only in a URL and a value, so all other text is escaped. */
const literal = <Text extends string | undefined>(written: Text): Text => (written && escapeVariables(written)) as Text;
const defined = (given: Arguments): Arguments => Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));

interface Context {
  cwd: string;
  /** The CSS of the frames that the last `switch_frame` named. */
  frames: string[];
  /** The arguments that stand for one of its selectors. */
  targetFor(selector: string): Arguments;
}

type Converter = (check: <Schema extends z.ZodType>(schema: Schema) => z.output<Schema>, context: Context) => Arguments[];
const converter =
  <Shape extends z.ZodRawShape>(shape: Shape, convert: (step: z.output<z.ZodObject<Shape>>, context: Context) => Arguments[]): Converter =>
  (check, context) =>
    convert(check(z.object(shape)), context);

const trigger = (selector: string, { targetFor }: Context): Arguments => ({
  click: { ...targetFor(selector), timeout_ms: SELECTOR_WAIT_MS },
});
const login = (action: string): Converter =>
  converter({ name: z.string().default("default") }, ({ name }) => [{ browser: { action, value: literal(name) } }]);

const assertion = converter(
  { kind: z.enum(["text_visible", "element_visible", "url_is", "url_contains", "count"]), target: z.string(), expected: text },
  ({ kind, target, expected }, { targetFor }) => {
    const conditions = {
      text_visible: () => targetFor(`text=${target}`),
      element_visible: () => targetFor(target),
      url_is: () => ({ url: `=${literal(target)}` }),
      url_contains: () => ({ url: literal(target) }),
      count: () => ({ ...targetFor(target), count: Number(expected), hidden: true }),
    };
    return [{ expect: { ...conditions[kind](), timeout_ms: 0 } }];
  },
);

const CONVERTERS: Record<string, Converter> = {
  navigate: converter(
    {
      url: z.string(),
      wait_until: z.enum(["networkidle", "load", "domcontentloaded", "commit"]).default("networkidle"),
      expect_status: z.int().optional(),
    },
    ({ url, ...how }, context) => {
      context.frames = [];
      return [{ browser: defined({ action: "goto", value: url, ...how }) }];
    },
  ),
  interact: converter(
    { selector: z.string(), type: z.enum(Object.keys(INTERACTIONS)), value: text },
    ({ selector, type, value }, { targetFor, cwd }) => {
      // A path of ui-blackbox is relative to the working folder, and one of palpa to the scenario file.
      const paths = value?.split(",").map((path) => (existsSync(resolve(cwd, path.trim())) ? resolve(cwd, path.trim()) : path.trim()));
      const given = WITH_VALUE.includes(type) ? (type === "upload" ? paths?.join(",") : value) : undefined;
      const step = { [Reflect.get(INTERACTIONS, type)]: defined({ ...targetFor(selector), value: given, timeout_ms: SELECTOR_WAIT_MS }) };
      return [type === "type" || type === "clear" ? { ...step, tolerate: ["not_applied"] } : step];
    },
  ),
  assert: assertion,
  assert_: assertion,
  wait: converter({ selector: text, ms: number(0), timeout_ms: number(10_000) }, ({ selector, ms, timeout_ms }, { targetFor }) => [
    selector ? { expect: { ...targetFor(selector), timeout_ms } } : { wait: `${ms}ms` },
  ]),
  snapshot: converter({ mode: z.enum(["a11y", "dom"]).default("a11y"), focus: text }, ({ mode, focus }, { targetFor }) => [
    mode === "dom" ? { read: { ...(focus && targetFor(focus)), what: "html" } } : { snapshot: { ...(focus && targetFor(focus)) } },
  ]),
  screenshot: () => [{ screenshot: {} }],
  reset_session: (_, context) => {
    context.frames = [];
    return [{ browser: "reset" }];
  },
  switch_frame: converter({ selector: z.string().default("") }, ({ selector }, context) => {
    context.frames = selector
      .split(">>>")
      .map((css) => literal(css.trim().replace(/^css=/, "")))
      .filter(Boolean);
    const target = inFrames(context.frames);
    // A frame that is not there fails only the steps that look in it.
    return [{ wait: "0ms", title: target ? `into the frame ${target}` : "back to the main frame" }];
  }),
  switch_tab: converter({ index: z.int().min(0).default(0) }, ({ index }, context) => {
    context.frames = [];
    return [{ window: { action: "focus", window: `window [nth=${index + 1}]` } }];
  }),
  expect_dialog: converter(
    { trigger: z.string(), dialog_action: z.enum(["accept", "dismiss"]).default("accept"), expected_text: text, accept_text: text },
    (step, context) => [
      trigger(step.trigger, context),
      { expect: defined({ event: "dialog", text: literal(step.expected_text) || undefined }) },
      { [step.dialog_action]: defined({ value: step.dialog_action === "accept" ? literal(step.accept_text) : undefined }) },
    ],
  ),
  expect_popup: converter({ trigger: z.string(), expect_url: text, timeout_ms: number(30_000) }, (step, context) => {
    const click = trigger(step.trigger, context);
    context.frames = [];
    return [
      click,
      { expect: { event: "popup", timeout_ms: step.timeout_ms } },
      ...(step.expect_url ? [{ expect: { url: literal(step.expect_url) } }] : []),
    ];
  }),
  expect_download: converter(
    { trigger: z.string(), save_as: text, expect_name: text, expect_extension: text, min_bytes: number(1), timeout_ms: number(30_000) },
    ({ min_bytes, timeout_ms, ...step }, context) => [
      trigger(step.trigger, context),
      {
        expect: defined({
          event: "download",
          text: literal(step.expect_name) || undefined,
          min_bytes,
          timeout_ms,
          keep_as: literal(step.save_as) || undefined,
        }),
      },
      ...(step.expect_extension
        ? [
            {
              expect: {
                event: "download",
                matches: `\\.${step.expect_extension.replace(/^\./, "").replace(/\W/g, "\\$&")}$`,
                timeout_ms: 0,
              },
            },
          ]
        : []),
    ],
  ),
  mock_route: converter(
    { pattern: z.string(), body: z.unknown().optional(), status: number(200), content_type: z.string().default("application/json") },
    ({ pattern, body = "", ...reply }) => [
      {
        browser: {
          action: "mock",
          value: literal(pattern),
          body: literal(typeof body === "string" ? body : JSON.stringify(body)),
          ...reply,
        },
      },
    ],
  ),
  unmock_route: converter({ pattern: text }, ({ pattern }) => [
    { browser: defined({ action: "unmock", value: literal(pattern) || undefined }) },
  ]),
  save_state: login("save_login"),
  load_state: (check, context) => [{ browser: "unmock" }, ...login("load_login")(check, context)],
};

const stepsIn = (data: unknown): unknown => (isMapping(data) ? data.steps : data);

export function isBlackbox(data: unknown): boolean {
  const steps = stepsIn(data);
  const [first] = Array.isArray(steps) ? steps : [];
  return (
    isMapping(first) && typeof first.action === "string" && !["act", "browser", "window", "clipboard"].some((command) => command in first)
  );
}

/** A mock's body keeps its numbers and nulls, which the YAML reader would give as text. */
function typedData(file: YamlFile): unknown {
  try {
    return JSON.parse(file.text);
  } catch {
    return file.data;
  }
}

/** With `forImport`, a selector that has only one reading becomes a plain `target`, and then follows palpa's rules. */
export function fromBlackbox(file: YamlFile, cwd: string, forImport: boolean): Arguments {
  const data = typedData(file);
  const context: Context = {
    cwd,
    frames: [],
    targetFor(selector) {
      const [only, other] = readingsOf(literal(selector));
      if (forImport && only && !other) return { target: inFrames(context.frames, only) };
      return defined({ loose: literal(selector), frames: context.frames.length > 0 ? context.frames : undefined });
    },
  };
  const steps = z
    .array(z.unknown())
    .parse(stepsIn(data))
    .map((raw, index) => {
      const path = Array.isArray(data) ? [index] : ["steps", index];
      const check = <Schema extends z.ZodType>(schema: Schema): z.output<Schema> => file.check(schema, raw, path);
      const { action, tag, priority, retry } = check(
        z.object({ action: z.string(), tag: text, priority: text, retry: z.int().min(0).optional() }),
      );
      const convert = Object.hasOwn(CONVERTERS, action) ? CONVERTERS[action] : undefined;
      if (!convert)
        throw file.mistake(
          [...path, "action"],
          `${selectorText(action)} is no action of ui-blackbox.${didYouMean(action, Object.keys(CONVERTERS))}`,
        );
      const actions = convert(check, context);
      const [{ tolerate, title, ...first } = {}] = actions;
      // ui-blackbox has no step that opens its browser, so ours is grouped with the first to keep the step numbers.
      const all = index === 0 ? [{ open: { driver: "web" } }, first, ...actions.slice(1)] : [first, ...actions.slice(1)];
      return defined({
        ...(all.length > 1 ? { group: all } : first),
        title,
        tolerate,
        tags: tag && [tag],
        priority,
        retry: retry || undefined,
      });
    });
  const secrets = [...new Set([...file.text.matchAll(/\$\{(\w+)\}/g)].map(([, name = ""]) => name))].filter((name) => SECRET.test(name));
  const name = isMapping(data) && typeof data.name === "string" ? data.name : undefined;
  return defined({ version: FORMAT_VERSION, name, dismiss_dialogs: true, secrets: secrets.length > 0 ? secrets : undefined, steps });
}
