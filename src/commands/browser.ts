import * as z from "zod";
import { dismissBanner } from "../core/action/banners.ts";
import { ChangeTracker } from "../core/action/effects.ts";
import { effectLines } from "../core/action/render.ts";
import type { Effects } from "../core/action/request.ts";
import type { AppContext } from "../core/call/app-context.ts";
import { PalpaError } from "../core/errors.ts";
import type { BrowserControl } from "../core/model/browser.ts";
import { counted, printable } from "../core/text/quoting.ts";
import { type Call, defineCommand } from "../session/command.ts";
import { app, expect_status, flag, hinted, required, text, wait_until } from "../system/arguments.ts";
import { isInside } from "../system/file-roots.ts";
import { listLogins, loginPath } from "../system/logins.ts";
import { fullUrl } from "../system/urls.ts";

const input = z.strictObject({
  app,
  action: z
    .enum([
      "goto",
      "back",
      "forward",
      "reload",
      "mock",
      "unmock",
      "offline",
      "online",
      "save_login",
      "load_login",
      "list_logins",
      "dismiss_banners",
      "reset",
    ])
    .describe("What to do."),
  value: hinted(z.string().optional(), "URL, URL glob to mock, or login name"),
  wait_until,
  expect_status,
  body: text("A mock's body."),
  status: z.int().min(200).max(599).optional().describe("A mock's status; 200 by default."),
  content_type: text("A mock's type; `application/json` by default."),
  method: z
    .string()
    .regex(/^[a-z-]+$/i, "give one method, like POST")
    .optional()
    .describe("The only method that a mock answers, or whose mock `unmock` removes."),
  delay_ms: z.int().min(0).max(600_000).optional().describe("How long a mock waits before it answers."),
  abort: flag("The mock fails the request, as a broken connection does."),
  overwrite: flag("Let `save_login` replace a file that is no readable login."),
});

type Input = z.output<typeof input>;

/** Gives what there is to say beyond what changed on screen. */
async function operate(
  ctx: AppContext,
  control: BrowserControl,
  call: Call,
  given: Input,
  url: string | undefined,
): Promise<string | undefined> {
  const { action, value, body = "", status = 200, content_type = "application/json", delay_ms, abort } = given;
  const method = given.method?.toUpperCase();
  const slowly = <T>(work: () => Promise<T>): Promise<T> => ctx.ask(work, call.settings.open_timeout_ms);
  const login = (): string => loginPath(value ?? "default", call);
  switch (action) {
    case "mock":
      await slowly(() => control.mock(value ?? "", { body, status, content_type, method, delay_ms, abort }));
      return `${method ? `${method} ` : ""}requests to ${value} now ${abort ? "fail" : `get ${status}`}${delay_ms ? ` after ${delay_ms} ms` : ""}`;
    case "unmock":
      return `${counted(await slowly(() => control.unmock(value, method)), "mock")} removed`;
    case "offline":
    case "online":
      return slowly(() => control.setOffline(action === "offline")).then(() => `the network is ${action === "offline" ? "off" : "on"}`);
    case "save_login":
      return slowly(() =>
        control.saveLogin(login(), given.overwrite === true && (call.frontend !== "mcp" || isInside(call.settings.logins_dir, login()))),
      ).then(() => `saved as ${login()}`);
    case "load_login":
      return slowly(() => control.loadLogin(login())).then(() => "it holds from the next page load on");
    case "reset":
      return slowly(() => control.reset()).then(() => "cookies, storage, mocks and tabs are gone");
    case "dismiss_banners":
      return dismissBanner(ctx).then((button) => (button ? `clicked ${button}` : "no consent banner was found"));
    default: {
      const where = action === "back" || action === "forward" || action === "reload" ? action : { url: fullUrl(value ?? "", call, url) };
      ctx.markDelivered(0);
      ctx.sent.push(action);
      return slowly(() => control.go(where, { ...given, signal: call.signal })).then(() => undefined);
    }
  }
}

export const browser = defineCommand({
  name: "browser",
  summary: "Navigate, mock requests, keep logins, dismiss cookie banners.",
  readOnly: false,
  onlyLooks: ({ action }) => action === "list_logins",
  input,
  positional: ["action", "value"],
  check({ action, value, abort, body, status }) {
    if (abort && (body ?? status) !== undefined)
      throw new PalpaError("bad_input", "A mock that aborts has no body or status. Leave one out.");
    if (action === "goto" || action === "mock")
      required(
        value || undefined,
        `browser ${action} needs a value: ${action === "goto" ? "the URL" : "a glob of URLs, like **/api/orders"}.`,
      );
  },
  async run(call, given): Promise<{ action: string; note?: string } & (Effects | { logins: string[] })> {
    const { action } = given;
    if (action === "list_logins") return { action, logins: listLogins(call.settings.logins_dir) };
    return call.withApp(given, async (ctx) => {
      const control = ctx.need("browser", `${action}, which is for browsers`);
      const tracker = await ChangeTracker.start(ctx);
      return {
        action,
        ...(await tracker.track(async () => ({
          note: await operate(ctx, control, call, given, tracker.before.url).finally(() => tracker.takeNavigation()),
        }))),
      };
    });
  },
  render(result) {
    if ("logins" in result) return printable(result.logins.join("\n")) || "no saved logins";
    return [
      `done: ${result.action}${result.note ? ` (${printable(result.note)})` : ""}`,
      ...effectLines(result, result.note !== undefined),
    ].join("\n");
  },
  replay: (_, result) => ("app" in result ? { $app: result.app } : undefined),
});
