import * as z from "zod";
import type { DriverManifest, DriverModule } from "../../platform/driver-module.ts";
import type { ValuesOf } from "../../system/arguments.ts";
import { hinted, text } from "../../system/arguments.ts";

const options = {
  pane: text("A tmux pane to attach to."),
  lasting: hinted(z.boolean().optional(), "Terminal in tmux; outlives palpa"),
};

declare module "../../platform/driver-module.ts" {
  interface OpenRequest extends ValuesOf<typeof options> {}
}

export const terminal = {
  name: "terminal",
  options,
  subjects: ["command", "pane"],
  opensEmpty: true,
  selectedBy: ["pane", "lasting"],
  fallbackFor: "command",
  emptyHint: "It has printed nothing yet. If it has windows, open it again with driver=qt, java, atspi or desktop.",
  attachesBy: ["pane"],
  changesBy: ["lasting"],
  load: (): Promise<{ driver: DriverModule }> => import("./module.ts"),
} satisfies DriverManifest;
