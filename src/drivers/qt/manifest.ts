import * as z from "zod";
import type { DriverManifest, DriverModule } from "../../platform/driver-module.ts";
import type { ValuesOf } from "../../system/arguments.ts";
import { hinted } from "../../system/arguments.ts";
import { pathSetting } from "../../system/settings.ts";

const settings = {
  qt_kit: pathSetting("The folder of a Qt kit to build the probe against."),
  qt_probe: pathSetting("The folder of a ready Qt probe."),
  qt_injector: pathSetting("The path of a ready injector."),
};

const options = { host: hinted(z.string().optional(), "Board; command is then one of its programs") };

declare module "../../system/settings.ts" {
  interface Settings extends ValuesOf<typeof settings> {}
}

export const qt = {
  name: "qt",
  options,
  selectedBy: ["host"],
  settings,
  subjects: ["command", "pid", "window"],
  display: "always",
  hasOwnLocales: true,
  load: (): Promise<{ driver: DriverModule }> => import("./module.ts"),
} satisfies DriverManifest;
