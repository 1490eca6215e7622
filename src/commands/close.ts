import * as z from "zod";
import { within } from "../core/waiting.ts";
import { defineCommand } from "../session/command.ts";
import { app } from "../system/arguments.ts";

export const close = defineCommand({
  name: "close",
  summary: "End an app that palpa launched; only let go of one that it attached to.",
  readOnly: false,
  onlyLooks: () => true,
  input: z.strictObject({ app }),
  positional: ["app"],
  async run({ session, settings, held }, input) {
    const chosen = session.apps.choose(input);
    held?.release(chosen);
    // Calls that came earlier go first, but one that is stuck does not keep its app open.
    await within(
      settings.timeout_ms,
      chosen.queue.enter().then((leave) => leave()),
    );
    chosen.record.exitAccepted ||= !chosen.record.exitStatus;
    await chosen.driver.end?.();
    await session.apps.close(chosen);
    return { app: chosen.name, ended: chosen.driver.launched };
  },
  render: ({ app, ended }) => (ended ? `closed ${app}` : `let go of ${app}, which goes on running`),
  replay: (_, { app }) => ({ $app: app }),
});
