// The device, colours, language, time zone and clock that a page is given.
import type { BrowserContextOptions } from "playwright-core";
import { PalpaError } from "../../core/errors.ts";
import { nameDistance } from "../../core/text/names.ts";
import type { OpenRequest } from "../../platform/driver-module.ts";
import { loadPlaywright } from "./playwright.ts";

function deviceNamed(wanted: string): BrowserContextOptions {
  const { devices } = loadPlaywright();
  const fold = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, "");
  const [, device] = Object.entries(devices).find(([name]) => fold(name) === fold(wanted)) ?? [];
  if (device) {
    const { defaultBrowserType, ...options } = device;
    return options;
  }
  const nearest = Object.keys(devices).sort((a, b) => nameDistance(wanted, a) - nameDistance(wanted, b));
  throw new PalpaError("bad_input", `${JSON.stringify(wanted)} is no device. The nearest are ${nearest.slice(0, 5).join(", ")}.`);
}

export function emulationOptions({ device, color_scheme, locale, timezone, viewport }: OpenRequest): BrowserContextOptions {
  return {
    ...(device !== undefined && deviceNamed(device)),
    ...(viewport && { viewport }),
    colorScheme: color_scheme,
    locale,
    timezoneId: timezone && new Intl.DateTimeFormat("en", { timeZone: timezone }).resolvedOptions().timeZone,
  };
}

/** Epoch milliseconds of the `clock`. A time without an offset is the page's local time. */
export function clockStartOf({ clock = "", timezone, env }: OpenRequest): number {
  const [, day, time = "00:00", offset] =
    /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:?\d\d)?)?$/.exec(clock.trim()) ?? [];
  const written = Date.parse(`${day}T${time}${offset ?? "Z"}`);
  // `Date` takes 30 February for a day in March.
  if (Number.isNaN(written) || !new Date(`${day}`).toISOString().startsWith(`${day}`))
    throw new PalpaError("bad_input", `${JSON.stringify(clock)} is no time. Write the clock like 2030-01-31T09:00:00Z.`);
  if (offset) return written;
  const timeZone = timezone ?? Intl.supportedValuesOf("timeZone").find((zone) => zone === env.TZ);
  const aheadAt = (moment: number): number =>
    Date.parse(`${new Date(moment).toLocaleString("sv-SE", { timeZone }).replace(" ", "T")}Z`) - Math.floor(moment / 1000) * 1000;
  return written - aheadAt(written - aheadAt(written));
}

export function refuseEmulation({ device, color_scheme, locale, timezone, clock }: OpenRequest): void {
  const [name] = Object.entries({ device, color_scheme, locale, timezone, clock }).find(([, value]) => value !== undefined) ?? [];
  if (name)
    throw new PalpaError("bad_input", `A browser that is running keeps its own ${name}. Leave that out, or open a url without connect.`);
}
