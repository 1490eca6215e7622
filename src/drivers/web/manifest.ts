import * as z from "zod";
import type { DriverManifest, DriverModule, OpenRequest } from "../../platform/driver-module.ts";
import type { ValuesOf } from "../../system/arguments.ts";
import { expect_status, flag, hinted, text, wait_until } from "../../system/arguments.ts";
import { sizeSetting, switchSetting } from "../../system/settings.ts";
import { fullUrl } from "../../system/urls.ts";

const options = {
  url: text("A page to open in a browser."),
  headed: flag("Show the browser's window."),
  profile: hinted(z.string().optional(), "Lasting browser profile name"),
  connect: hinted(z.string().optional(), "CDP or Playwright server URL"),
  login: text("A saved login to start with."),
  device: text("A phone or tablet to emulate, by its name in Playwright, like `Pixel 7`."),
  color_scheme: z.enum(["light", "dark"]).optional().describe("The colours that a page is told to prefer."),
  clock: text("An ISO time from which a page's clock runs."),
  wait_until,
  expect_status,
};

const settings = {
  browser: text("`chromium`, `chrome`, `msedge`, `firefox`, `webkit`, or the path of a Chromium."),
  headed: switchSetting("Show the browser's window."),
  viewport: sizeSetting("1280x720", "The size of a page."),
  proxy: text("The browser's proxy, as a URL that may hold a user and a password."),
  http_credentials: text("`user:password` for HTTP authentication."),
  ignore_certificate_errors: switchSetting("Accept any TLS certificate."),
  hide_automation: switchSetting("Do not tell pages that the browser is automated, for one's own staging site."),
};

declare module "../../platform/driver-module.ts" {
  interface OpenRequest extends ValuesOf<typeof options> {}
}
declare module "../../system/settings.ts" {
  interface Settings extends ValuesOf<typeof settings> {}
}

export const web = {
  name: "web",
  options,
  settings,
  subjects: ["url"],
  opensEmpty: true,
  selectedBy: ["url", "connect"],
  attachesBy: ["connect"],
  changesBy: ["url", "login"],
  display: ({ headed }): boolean => headed,
  commands: ["browser"],
  prepare: (request, caller): OpenRequest => ({
    ...request,
    url: request.url === undefined ? undefined : fullUrl(request.url, caller),
    settings: { ...request.settings, headed: request.headed ?? request.settings.headed },
  }),
  load: (): Promise<{ driver: DriverModule }> => import("./module.ts"),
} satisfies DriverManifest;
