import * as z from "zod";
import { COMMANDS } from "../src/commands/catalog.ts";
import { scenarioSchema } from "../src/scenario/format/json-schema.ts";
import type { Command } from "../src/session/command.ts";
import { settingsSchema } from "../src/session/settings.ts";
import { unwrapped } from "../src/system/schema-errors.ts";
import { supportTables } from "./support-table.ts";
import { table } from "./tables.ts";

const NOTICE = "<!-- Made by scripts/generate.ts. -->";

function typeOf(schema: z.core.$ZodType): string {
  const bare = unwrapped(schema);
  if (bare instanceof z.ZodEnum) return bare.options.map((option) => `\`${option}\``).join(", ");
  if (bare instanceof z.ZodArray) return "list";
  return bare instanceof z.ZodNumber ? "number" : bare instanceof z.ZodBoolean ? "true or false" : "text";
}

function sectionOf({ name, summary, input, readOnly, positional = [] }: Command): string {
  const rows = Object.entries<z.ZodType>(input.shape).map(([key, schema]) => [
    `\`${key}\`${schema.safeParse(undefined).success ? "" : " (required)"}`,
    typeOf(schema),
    `${schema.description?.replace(/(?<!\.)$/, ".") ?? ""}${schema.meta()?.local ? " Not over MCP." : ""}`,
  ]);
  const usage = ["palpa", name.replaceAll("_", "-"), ...positional.map((word) => `[${word}]`)].join(" ");
  return [
    `## ${name}`,
    `\`${usage}\`${readOnly ? " (read-only)" : ""}`,
    summary,
    ...(rows.length > 0 ? [table(["Argument", "Type", "Meaning"], rows)] : []),
  ].join("\n\n");
}

const COMMANDS_INTRO = `Each command is an MCP tool, a CLI command, a library method and, but for \`run\`, \`scenario\` and \`task\`, a scenario step.
On the command line an argument is a flag (\`--timeout-ms\`), and each action is a command of its own (\`palpa fill Search Ada\`).
In the library the names are in camel case (\`app.doubleClick\`). [Using palpa](using.md) explains selectors, actions and errors.

Only the command line has \`mcp\`, \`stop\`, \`guide\`, \`import\` and \`report merge\`.`;

const SETTINGS_INTRO = `A setting comes from a flag (\`--timeout-ms\`), else a variable (\`PALPA_TIMEOUT_MS\`), else \`config.yaml\`. The library takes \`settings\`.
\`palpa doctor\` prints where the config and the folders are: in the platform's usual places, or all under \`PALPA_HOME\`.
\`PALPA_CONFIG\` names another config file. Relative paths in it start at its folder, and an unknown key is an error.
Where the project has a \`palpa/\` folder, scenarios go there.`;

const SUPPORT_INTRO = `One suite, \`test/contract/\`, runs the same cases on a fixture app of each toolkit. These are its results.
"Says no" is the error \`unsupported\`, which the suite checks. The desktop driver has windows and no controls, and [a suite of its own](desktop.md).

Written, but never run: anything on macOS or on real Windows ([details](windows.md)), Firefox and WebKit, Chrome and Edge,
Qt's injector on arm64, real QNX ([details](diagnosis.md)), and the GitHub Actions workflows.`;

export function generatedFiles(cases: { id: string; title: string }[]): Record<string, string> {
  const settings = Object.entries<z.ZodType>(settingsSchema.shape).map(([name, schema]) => {
    const fallback = schema.parse(undefined);
    return [`\`${name}\``, fallback === undefined || typeof fallback === "object" ? "" : `\`${fallback}\``, schema.description ?? ""];
  });
  return {
    "docs/commands.md": `${[NOTICE, "# Commands", COMMANDS_INTRO, ...COMMANDS.map(sectionOf)].join("\n\n")}\n`,
    "docs/settings.md": `${[NOTICE, "# Settings", SETTINGS_INTRO, table(["Setting", "Default", "Meaning"], settings)].join("\n\n")}\n`,
    "docs/support.md": `${[NOTICE, "# What works where", SUPPORT_INTRO, supportTables(cases)].join("\n\n")}\n`,
    "schema/scenario.json": `${JSON.stringify(scenarioSchema(COMMANDS), undefined, 1)}\n`,
  };
}
