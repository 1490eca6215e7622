import type { DriverManifest, DriverModule } from "../platform/driver-module.ts";
import { atspi, java } from "./accessibility/manifest.ts";
import { desktop } from "./desktop/manifest.ts";
import { qt } from "./qt/manifest.ts";
import { terminal } from "./terminal/manifest.ts";
import { web } from "./web/manifest.ts";

/** Every driver, the richest first: a program goes to the first that recognises it. */
const MANIFESTS = [web, qt, java, atspi, desktop, terminal] as const;

export const DRIVERS: readonly DriverManifest[] = MANIFESTS;

type Intersection<Union> = (Union extends unknown ? (each: Union) => void : never) extends (all: infer All) => void ? All : never;
type Merged<Part extends "options" | "settings"> = Intersection<Extract<(typeof MANIFESTS)[number], Record<Part, unknown>>[Part]>;

export const DRIVER_OPTIONS: Merged<"options"> = Object.assign({}, ...DRIVERS.map(({ options }) => options));
export const DRIVER_SETTINGS: Merged<"settings"> = Object.assign({}, ...DRIVERS.map(({ settings }) => settings));

export async function loadDriver(manifest: DriverManifest): Promise<DriverModule> {
  return (await manifest.load()).driver;
}
