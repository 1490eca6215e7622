// Tabs as windows, and pictures of them.

import { PalpaError } from "../../core/errors.ts";
import type { WindowControl } from "../../core/model/capabilities.ts";
import type { Capture } from "../../core/model/driver.ts";
import type { Rect, UiNode } from "../../core/model/node.ts";
import { intersection } from "../../core/model/rectangles.ts";
import { quote } from "../../core/text/quoting.ts";
import { TIMED_OUT, within } from "../../core/waiting.ts";
import { type Answer, goneError } from "../../platform/page/document.ts";
import type { Tab } from "./tab.ts";
import type { Tabs } from "./tabs.ts";

/** A tab in the background that is stuck is listed as it was last seen. */
const VIEW_WAIT_MS = 1000;

export async function windowOf(tabs: Tabs, tab: Tab): Promise<UiNode> {
  const asked = await within(VIEW_WAIT_MS, tab.ask(tab.main, "view")).catch(() => undefined);
  const view = asked === TIMED_OUT ? undefined : asked;
  tab.title = view?.title ?? tab.title;
  const { width = 0, height = 0 } = view ?? tab.page.viewportSize() ?? {};
  return {
    key: tab.key,
    role: "window",
    name: tab.title,
    states: tab === tabs.active ? ["active"] : [],
    bounds: { x: 0, y: 0, width, height },
    props: { url: tab.page.url() },
  };
}

export function windowControlOf(tabs: Tabs): WindowControl {
  return {
    async apply(operation) {
      const { action } = operation;
      if (action !== "focus" && action !== "close" && action !== "resize")
        throw new PalpaError("unsupported", `A tab cannot ${action}. Use list, focus, resize or close.`);
      const tab = tabs.holding(operation.window.key);
      if (!tab) throw goneError();
      if (action === "close") return void (await tab.page.close());
      if (action === "resize")
        await tab.unlessBlocked(() => tab.page.setViewportSize({ width: operation.width, height: operation.height }));
      else {
        tabs.activate(tab);
        await tab.page.bringToFront();
      }
      return windowOf(tabs, tab);
    },
  };
}

export const layoutIn = ({ layout, width, height }: Answer<"view">): string => `${layout} ${width}x${height}`;

export const labelOf = (element: UiNode | undefined, { title }: Answer<"view">): string =>
  element ? `${element.role} ${quote(element.name.slice(0, 80))}` : `tab ${quote(title)}`;

export async function captureOf(tab: Tab, element: UiNode | undefined, region: Rect | undefined): Promise<Capture> {
  const view = await tab.ask(tab.main, "view");
  const whole = element?.bounds ?? { x: 0, y: 0, width: view.width, height: view.height };
  const wanted = region ? { ...region, x: whole.x + region.x, y: whole.y + region.y } : whole;
  const area = intersection(wanted, { x: 0, y: 0, width: view.width, height: view.height });
  if (!area || area.width < 1 || area.height < 1)
    throw new PalpaError("hidden", "No part of that is in the page's view. Take a screenshot of the whole page.");
  const data = await tab.unlessBlocked(() => tab.page.screenshot({ clip: area, scale: "css", caret: "hide", timeout: 0 }));
  return { picture: { format: "encoded", data }, area, label: labelOf(element, view), subject: tab.key, layout: layoutIn(view) };
}
