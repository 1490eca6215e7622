import * as z from "zod";
import type { ViewBridge } from "../../platform/page/web-views.ts";
import type { ProbeConnection } from "./connection.ts";

export const viewBridge = (probe: ProbeConnection): ViewBridge => ({
  evaluate: ({ key }, script, world) => probe.ask("web", { key, script, inPage: world === "page" }, z.string()),
  settleAfterPage: (capMs) => probe.ask("settle", { capMs, afterPage: true }, z.boolean()),
  commit: ({ key }, text) => probe.tell("commit", { key, text }),
});
