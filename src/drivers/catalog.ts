import type { DriverName } from "../core/model/driver.ts";
import type { DriverModule } from "./module.ts";

/** The drivers of programs with windows, richest first: the first that recognises a program gets it. */
export const WINDOWED: readonly DriverName[] = ["qt", "java", "atspi", "desktop"];

/** A driver is loaded on first use, which keeps the start quick. */
export async function loadDriver(name: DriverName): Promise<DriverModule> {
  const { driver }: { driver: DriverModule } = await import(/* @vite-ignore */ `./${name}/index.ts`);
  return driver;
}
