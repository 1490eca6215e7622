import { z } from "zod";
import type { DriverManifest, DriverModule } from "../../platform/driver-module.ts";
import type { ValuesOf } from "../../system/arguments.ts";
import { hinted } from "../../system/arguments.ts";
import { pathSetting } from "../../system/settings.ts";

const options = { inject: hinted(z.boolean().optional(), "Allow an agent in the JVM").meta({ anyDriver: true }) };

const settings = {
  java_home: pathSetting("The JDK that builds the Java agent."),
  access_bridge: pathSetting("The path of the Java Access Bridge's DLL."),
};

declare module "../../platform/driver-module.ts" {
  interface OpenRequest extends ValuesOf<typeof options> {}
}
declare module "../../system/settings.ts" {
  interface Settings extends ValuesOf<typeof settings> {}
}

export const java = {
  name: "java",
  options,
  settings,
  subjects: ["command", "pid", "window"],
  changesBy: ["inject"],
  display: "always",
  load: (): Promise<{ driver: DriverModule }> => import("./java/module.ts"),
} satisfies DriverManifest;

export const atspi = {
  name: "atspi",
  subjects: ["command", "pid", "window"],
  display: "always",
  load: (): Promise<{ driver: DriverModule }> => import("./atspi/module.ts"),
} satisfies DriverManifest;
