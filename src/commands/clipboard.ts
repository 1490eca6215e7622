import * as z from "zod";
import { LIMITS } from "../core/limits.ts";
import { clip, counted, quoteLines } from "../core/text/quoting.ts";
import { defineCommand } from "../session/command.ts";
import { app, flag, required, text } from "../system/arguments.ts";

export const clipboard = defineCommand({
  name: "clipboard",
  summary: "Read or write the clipboard of an app's desktop.",
  readOnly: false,
  input: z.strictObject({
    app,
    action: z.enum(["read", "write"]).describe("What to do."),
    value: text("The text to write."),
    selection: z.enum(["clipboard", "primary"]).optional().describe("`primary` is what a middle click pastes."),
    secret: flag("Keep the value out of replies, logs, scenarios and reports."),
  }),
  positional: ["action", "value"],
  check: ({ action, value }) => void (action === "write" && required(value, "clipboard write needs a value.")),
  run: (call, { action, value = "", selection = "clipboard", app }) =>
    call.withApp({ app }, async (ctx) => {
      const board = ctx.need("clipboard", "reach a clipboard, as the desktop driver can");
      const text = action === "read" ? await ctx.ask(() => board.read(selection)) : undefined;
      if (text === undefined) await ctx.ask(() => board.write(selection, value));
      return { app: ctx.app.name, length: [...(text ?? value)].length, text };
    }),
  render: ({ length, text }) =>
    text === undefined
      ? `wrote ${counted(length, "character")}`
      : `${counted(length, "character")}${text && `\n${quoteLines(clip(text, LIMITS.replyBytes))}`}`,
  replay: ({ action, secret }, { app }) => (action === "write" ? { $app: app, $field: secret ? "clipboard" : undefined } : undefined),
});
