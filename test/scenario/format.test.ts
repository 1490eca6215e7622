import { readFileSync } from "node:fs";
import { join } from "node:path";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/client/validators/ajv";
import fc from "fast-check";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { COMMANDS } from "../../src/commands/catalog.ts";
import { Secrets } from "../../src/core/text/secrets.ts";
import { scenarioText } from "../../src/scenario/format/writer.ts";
import { loadScenario, parseScenario } from "../../src/scenario/parsing/scenario.ts";
import { Policy } from "../../src/session/policy.ts";
import { validate } from "../../src/session/validate.ts";
import { Variables } from "../../src/system/variables.ts";
import { folderWith } from "../support/clients.ts";

const parsing = (values = {}) => ({
  executor: {
    commands: COMMANDS,
    secrets: new Secrets(),
    kept: new Map(),
    validate: (name, input) =>
      validate(
        COMMANDS.find((each) => each.name === name),
        input,
        new Policy(),
        "cli",
      ),
  },
  variables: new Variables(values),
  cwd: "/",
  strict: true,
});
const inputsOf = ({ steps }) => steps.flatMap(({ actions }) => actions.map((move) => move.input ?? move));
const load = (text, files = {}, values = {}) => loadScenario(join(folderWith({ "s.yaml": text, ...files }).cwd, "s.yaml"), parsing(values));

const CLEAN =
  "steps:\n  - double_click: Zoë\n  - fill: { target: Code, value: 007, timeout_ms: 50 }\n  - type: no\n  - accept\n  - wait: 1.5s\n";
const MEANING = [
  { action: "double_click", target: "Zoë" },
  { action: "fill", target: "Code", value: "007", timeout_ms: 50 },
  { action: "type", value: "no" },
  { action: "accept" },
  { wait_ms: 1500 },
];

test.each([
  ["clean", CLEAN],
  ["with a byte-order mark and CRLF", `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`],
  ["in UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le")],
  ["in big-endian UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le").swap16()],
  ["as a bare list with comments", `# A note\n${CLEAN.replace("steps:\n", "").replace("accept", "accept:  # the dialog")}`],
  ["in other spellings", CLEAN.replace("steps", "Steps").replace("double_click", "Double-Click").replace("timeout_ms", "timeoutMs")],
  [
    "with arguments beside the action",
    CLEAN.replace("{ target: Code, value: 007, timeout_ms: 50 }", "Code\n    value: 007\n    timeout-ms: 50"),
  ],
  ["as pasted from a chat", `\`\`\`yaml\n${CLEAN.replaceAll("  - type: ", "\u00a0 - type:\u00a0")}\`\`\`\n`],
  ["as JSON with a comment", `// A note\n${JSON.stringify(parse(CLEAN, { schema: "failsafe" }), undefined, 2)}`],
  ["as JSON with tabs", JSON.stringify(parse(CLEAN, { schema: "failsafe" }), undefined, "\t")],
])("a file means the same %s", (_, text) => {
  expect(inputsOf(load(text))).toEqual(MEANING);
});

test.each([
  ["- click: Go\n- clik: Save", /s\.yaml:2:3: "clik" is no command or action\. Did you mean click\?/],
  ["- fill: { target: A, vale: b }", /s\.yaml:1:22: "vale" is unknown here\. Did you mean value\?/],
  ["- expect: { target: A, state: visble }", /s\.yaml:1:31: .*Did you mean visible\?/],
  ["- press: Ctrl+Entr", /s\.yaml:1:10: .*Did you mean Enter\?/],
  ["- fill: Name", /s\.yaml:1:9: fill needs a value/],
  ["- click: Total: 5", /s\.yaml:1:\d+: YAML needs quotes here\. Write:\n- click: 'Total: 5'/],
  ["- fill: { target: A, value: ${NAME} }", /s\.yaml:1:\d+: YAML needs quotes here\. Write:\n- fill: \{ target: A, value: '\$\{NAME\}' \}/],
  ["- type: ${USERR}", /s\.yaml:1:9: The variable USERR is not set\. Did you mean USER\?/],
  ["step:\n  - click: Go", /s\.yaml:1:1: "step" is unknown here\. Did you mean steps\?/],
  ["version: 2\nsteps: [accept]", /newer palpa/],
  ["- wait: 500", /s\.yaml:1:9: wait takes a time with its unit/],
  ["- click:Go", /Put a space after the colon/],
  ["- include: s.yaml", /includes itself/],
  ["- include: gone.yaml", /s\.yaml:1:12: There is no file/],
  ["", /This is no scenario/],
  [
    '[{ "action": "navigate", "url": "x" },\n { "action": "interact", "selector": "a", "type": "clck" }]',
    /s\.yaml:2:51: .*Did you mean click\?/,
  ],
])("the mistake in %j has its place and its cure", (text, message) => {
  expect(() => load(text, {}, { USER: "ada" })).toThrow(message);
});

test("includes take variables, and an escaped variable is plain text", () => {
  const files = { "parts/_greet.yaml": "variables: { END: '!' }\nsteps: [{ type: 'Hi ${WHO}${END} $${WHO}' }]" };
  const scenario = load("- include: { file: parts/_greet.yaml, variables: { WHO: '${USER}' } }\n  tags: slow", files, { USER: "ada" });
  expect(inputsOf(scenario)).toEqual([{ action: "type", value: "Hi ada! ${WHO}" }]);
  expect(scenario.steps[0]).toMatchObject({ tags: ["slow"], place: expect.stringContaining("_greet.yaml:2") });
});

test("a value that a # may have cut short gets a warning", () => {
  expect(load("- click: Order #12").warnings).toEqual([expect.stringContaining("- click: 'Order #12'")]);
});

test("any text that is saved reads back as it was", () => {
  const text = fc.string({
    unit: fc.oneof(
      fc.constantFrom(...":#,'\"{}[]-&*!|>%@` \n\t\\", "no", "007", "~"),
      fc.string({ unit: "binary", minLength: 1, maxLength: 1 }),
    ),
    minLength: 1,
  });
  fc.assert(
    fc.property(text, fc.constantFrom("core", "failsafe"), (value, schema) => {
      const written = scenarioText({ steps: [{ type: value }, { fill: { target: "A", value } }] }, [], schema);
      expect(inputsOf(parseScenario(written, undefined, { ...parsing(), strict: false })).map((input) => input.value)).toEqual([
        value,
        value,
      ]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("the JSON Schema takes every example, and refuses a mistyped step", () => {
  const validate = new AjvJsonSchemaValidator().getValidator(JSON.parse(readFileSync("schema/scenario.json", "utf8")));
  const valid = (data) => validate(data).valid;
  const examples = globSync("examples/**/*.yaml").filter((path) => !/config/.test(path));
  expect(examples.length).toBeGreaterThan(5);
  expect(examples.filter((path) => !valid(parse(readFileSync(path, "utf8"))))).toEqual([]);
  expect([[{ clik: "Go" }], [{ fill: { vale: "x" } }], { steps: [{ expect: { state: "visble" } }] }].map((data) => valid(data))).toEqual([
    false,
    false,
    false,
  ]);
});
