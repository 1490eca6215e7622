import * as z from "zod";
import { ChangeTracker } from "../core/action/effects.ts";
import { effectLines } from "../core/action/render.ts";
import type { Effects } from "../core/action/request.ts";
import type { AppContext } from "../core/call/app-context.ts";
import type { Element } from "../core/format/presenter.ts";
import type { WindowOperation } from "../core/model/capabilities.ts";
import type { UiNode } from "../core/model/node.ts";
import { selectorText } from "../core/selector/parse.ts";
import { pickWindow } from "../core/selector/windows.ts";
import { type Call, defineCommand } from "../session/command.ts";
import { app, hinted, numbersIn, required, sizeIn, text } from "../system/arguments.ts";
import { splitCommand } from "../system/programs.ts";

const input = z.strictObject({
  app,
  action: z
    .enum([
      "list",
      "focus",
      "move",
      "resize",
      "minimize",
      "maximize",
      "restore",
      "close",
      "launch",
      "float",
      "tile",
      "fullscreen",
      "workspace",
      "send_to",
      "layout",
      "dispatch",
    ])
    .default("list")
    .describe("Those from `launch` on are a desktop's."),
  window: text("By its title, a selector or its ref; the active one by default."),
  value: hinted(z.string().optional(), "x,y; WxH; command; workspace; message"),
});

export interface WindowResult extends Partial<Effects> {
  app: string;
  action: string;
  windows: Element[];
  /** The title that the window had, by which a scenario finds it. */
  title?: string;
}

async function operationOf(
  ctx: AppContext,
  call: Call,
  { action, window: which, value }: z.output<typeof input>,
): Promise<WindowOperation | undefined> {
  const given = (what: string): string => required(value, `window ${action} needs a value: ${what}.`);
  if (action === "list") return undefined;
  if (action === "launch") return { action, command: splitCommand(given("the command")), cwd: call.cwd };
  if (action === "workspace") return { action, workspace: given("the workspace") };
  if (action === "layout" || action === "dispatch") return { action, message: given("the message") };
  const window = await pickWindow(ctx, which);
  if (action === "send_to") return { action, window, workspace: given("the workspace") };
  if (action === "fullscreen") return { action, window, on: !/^(off|false|no|0)$/i.test(value ?? "") };
  if (action === "resize") return { action, window, ...sizeIn("value", value) };
  if (action !== "move") return { action, window };
  const [x = 0, y = 0] = numbersIn("value", value, "100,50").map(Math.round);
  return { action, window, x, y };
}

function withPlace(ctx: AppContext, window: UiNode): Element {
  const element = ctx.show.element(window);
  const { bounds } = element;
  return { ...element, line: bounds ? `${element.line} ${bounds.width}×${bounds.height} at ${bounds.x},${bounds.y}` : element.line };
}

export const window = defineCommand({
  name: "window",
  summary: "List or control windows and tabs.",
  readOnly: false,
  onlyLooks: ({ action }) => action === "list",
  input,
  positional: ["action", "window", "value"],
  run: (call, written) =>
    call.withApp(written, async (ctx): Promise<WindowResult> => {
      const { action } = written;
      // `window resize 800x600` and `window launch foot` name no window.
      const lone =
        written.value === undefined && ["move", "resize", "launch", "workspace", "send_to", "layout", "dispatch"].includes(action);
      const operation = await operationOf(ctx, call, lone ? { ...written, window: undefined, value: written.window } : written);
      if (!operation)
        return { app: ctx.app.name, action, windows: (await ctx.ask((driver) => driver.windows())).map((each) => withPlace(ctx, each)) };
      const control = ctx.need("windowControl", "control windows");
      const tracker = await ChangeTracker.start(ctx);
      const outcome = await tracker.track(async () => {
        ctx.markDelivered(call.settings.timeout_ms);
        const after = await ctx.ask(() => control.apply(operation, call.signal), action === "launch" ? call.settings.open_timeout_ms : 0);
        return { windows: after ? [withPlace(ctx, after)] : [] };
      });
      return { ...outcome, action, windows: outcome.windows ?? [], title: "window" in operation ? operation.window.name : undefined };
    }),
  render({ action, windows, changes, events = [], logged_errors = {}, settled = true, ...rest }) {
    const lines = windows.map(({ line }) => line);
    if (!changes) return lines.join("\n") || "no windows";
    return [`done: ${action} ${lines.join()}`.trimEnd(), ...effectLines({ ...rest, changes, events, logged_errors, settled }, true)].join(
      "\n",
    );
  },
  replay: ({ action, window }, { app, title }) =>
    action === "list" ? undefined : { $app: app, ...(window?.startsWith("@e") && { window: selectorText(title ?? "") }) },
});
