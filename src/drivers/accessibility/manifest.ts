import * as z from "zod";
import type { DriverManifest, DriverModule } from "../../platform/driver-module.ts";
import type { ValuesOf } from "../../system/arguments.ts";
import { hinted } from "../../system/arguments.ts";
import type { Environment } from "../../system/programs.ts";
import { pathSetting } from "../../system/settings.ts";

const options = { inject: hinted(z.boolean().optional(), "JVM agent; default if launched").meta({ anyDriver: true, negatable: true }) };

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
  hasOwnLocales: true,
  // A JVM takes its home from the user database, and its locale only from those that the system has.
  environmentFor({ env, homeFolder, locale }): Environment {
    const { language, region } = locale ? new Intl.Locale(locale) : { language: undefined, region: undefined };
    const properties = Object.entries({ home: homeFolder, language, country: region }).flatMap(([name, value]) =>
      value ? [`"-Duser.${name}=${value}"`] : [],
    );
    return properties.length > 0 ? { JAVA_TOOL_OPTIONS: [env.JAVA_TOOL_OPTIONS ?? [], properties].flat().join(" ") } : {};
  },
  display: "always",
  load: (): Promise<{ driver: DriverModule }> => import("./java/module.ts"),
} satisfies DriverManifest;

export const atspi = {
  name: "atspi",
  subjects: ["command", "pid", "window"],
  display: "always",
  load: (): Promise<{ driver: DriverModule }> => import("./atspi/module.ts"),
} satisfies DriverManifest;
