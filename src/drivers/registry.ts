import type { DriverName } from "../core/model/driver.ts";
import type { DriverModule } from "../platform/driver-module.ts";

/** The drivers of programs with windows, richest first: the first that recognises a program gets it. */
export const WINDOWED: readonly DriverName[] = ["qt", "java", "atspi", "desktop"];

const MODULES = {
  web: () => import("./web/module.ts"),
  qt: () => import("./qt/module.ts"),
  java: () => import("./accessibility/java/module.ts"),
  atspi: () => import("./accessibility/atspi/module.ts"),
  desktop: () => import("./desktop/module.ts"),
  terminal: () => import("./terminal/module.ts"),
};

/** A driver is loaded on first use, which keeps the start quick. */
export async function loadDriver(name: DriverName): Promise<DriverModule> {
  return (await MODULES[name]()).driver;
}
