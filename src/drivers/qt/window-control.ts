import { PalpaError } from "../../core/errors.ts";
import type { WindowControl, WindowOperation } from "../../core/model/capabilities.ts";
import type { Driver } from "../../core/model/driver.ts";
import { has, isDialog, type UiNode } from "../../core/model/node.ts";
import { poll } from "../../core/waiting.ts";
import type { ProbeConnection } from "./connection.ts";

/** How long the window manager gets to agree. */
const ANSWER_MS = 3000;

/** A size or a place is not tested: the reply has the one that the window really got. */
function tookEffect(operation: WindowOperation, before: UiNode, now: UiNode): boolean {
  if (operation.action === "focus") return has(now, "active");
  if (operation.action === "minimize") return has(now, "minimized");
  if (operation.action === "maximize") return has(now, "maximized");
  if (operation.action === "fullscreen") return has(now, "fullscreen") === operation.on;
  if (operation.action === "restore") return !has(now, "minimized") && (has(before, "minimized") || !has(now, "maximized"));
  return operation.action !== "close" || has(now, "hidden");
}

export function windowControl(probe: ProbeConnection, driver: Driver, platform: string): WindowControl {
  return {
    async apply(operation, signal) {
      const { action } = operation;
      if (!("window" in operation) || action === "float" || action === "tile" || action === "send_to")
        throw new PalpaError("unsupported", `window ${action} is the desktop's to do. Open driver=desktop.`);
      if (action === "move" && platform.startsWith("wayland"))
        throw new PalpaError("unsupported", "On Wayland a program cannot place its windows. Open driver=desktop.");
      const { window } = operation;
      const dialogs = async (): Promise<number> => (await driver.windows()).filter(isDialog).length;
      const dialogsBefore = await dialogs();
      await probe.tell("window", { ...operation, window: undefined, key: window.key });
      const look = async (): Promise<{ now?: UiNode } | undefined> => {
        await driver.settle(1000);
        const now = await driver.inspect(window.key);
        // A window that asks whether to save has heard.
        return !now || tookEffect(operation, window, now) || (action === "close" && (await dialogs()) > dialogsBefore)
          ? { now }
          : undefined;
      };
      const outcome = await poll(ANSWER_MS, look, { signal });
      if (!outcome)
        throw new PalpaError(
          "not_applied",
          `The window did not ${action}: the app or the window manager refused. Take a snapshot to see where it stands.`,
        );
      return outcome.now && !has(outcome.now, "hidden") ? outcome.now : undefined;
    },
  };
}
