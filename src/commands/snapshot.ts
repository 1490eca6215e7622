import * as z from "zod";
import { parseSelector } from "../core/selector/parse.ts";
import { resolveToRead } from "../core/selector/resolve.ts";
import { lookAt, snapshotOf } from "../core/view/snapshot.ts";
import { defineCommand } from "../session/command.ts";
import { app, hidden, offset, target } from "../system/arguments.ts";

export const snapshot = defineCommand({
  name: "snapshot",
  summary: "Show the app's tree, or the part under target, with refs.",
  readOnly: true,
  input: z.strictObject({ app, target, hidden, offset }),
  positional: ["target"],
  run: (call, input) =>
    call.withApp(input, async (ctx) => {
      const root = input.target === undefined ? undefined : await resolveToRead(ctx, parseSelector(input.target), input);
      return snapshotOf(ctx, await lookAt(ctx, { ...input, root }), input.offset);
    }),
  render: ({ text }) => text,
});
