import * as z from "zod";
import { type App, describeExit } from "../core/call/app.ts";
import { clip, printable, quote } from "../core/text/quoting.ts";
import { TIMED_OUT, within } from "../core/waiting.ts";
import { loadDriver } from "../drivers/registry.ts";
import type { Attachable, DriverManifest } from "../platform/driver-module.ts";
import { type Call, defineCommand } from "../session/command.ts";
import { VERSION } from "../system/package.ts";

const ANSWER_MS = 2000;
const DISCOVERY_MS = 5000;
const LISTED = 40;

async function describe({
  name,
  kind,
  driver,
  record,
}: App): Promise<{ name: string; driver: string; pid?: number; title?: string; status: string }> {
  const known = { name, driver: kind, pid: driver.pid };
  if (record.exitStatus) return { ...known, status: describeExit(record.exitStatus) };
  const windows = await within(ANSWER_MS, driver.windows()).catch(() => TIMED_OUT);
  if (!Array.isArray(windows)) return { ...known, status: "does not answer" };
  return { ...known, title: (windows.find(({ states }) => states.includes("active")) ?? windows[0])?.name, status: "answers" };
}

async function discover(call: Call, driver: DriverManifest): Promise<(Attachable & { driver: string })[]> {
  // What keeps a driver from looking, such as a missing display, is for doctor to explain.
  const found = await within(
    DISCOVERY_MS,
    loadDriver(driver).then((module) => module.discover?.(call)),
  ).catch(() => undefined);
  return Array.isArray(found) ? found.map((each) => ({ ...each, driver: driver.name })) : [];
}

export const apps = defineCommand({
  name: "apps",
  summary: "List open apps, configured hosts, and what could be attached to.",
  readOnly: true,
  input: z.strictObject({}),
  async run(call) {
    const [open, found] = await Promise.all([
      Promise.all(call.session.apps.all().map(describe)),
      Promise.all(call.policy.drivers.map((driver) => discover(call, driver))),
    ]);
    const hosts = Object.entries(call.policy.allows("host") ? call.settings.hosts : {}).map(([name, { os }]) => ({ name, os }));
    const attachable = found.flat().filter((each) => !open.some(({ pid }) => "pid" in each.open && each.open.pid === pid));
    return { version: VERSION, apps: open, hosts, attachable };
  },
  render({ version, apps, hosts, attachable }) {
    const section = (title: string, lines: string[]): string[] =>
      lines.length > 0 ? [`${title}:`, ...lines.map((line) => `  ${line}`)] : [`${title}: none`];
    const howTo = ({ open }: Attachable): string =>
      Object.entries(open)
        .map(([name, value]) => `${name}=${/^[\w%]+$/.test(`${value}`) ? value : quote(`${value}`)}`)
        .join();
    const offers = attachable
      .slice(0, LISTED)
      .map((each) => `${howTo(each)} (${each.driver}) ${quote(clip(each.title, 80))} ${printable(clip(each.detail ?? "", 80))}`.trimEnd());
    return [
      `palpa ${version}`,
      ...section(
        "open",
        apps.map(({ name, driver, title, status }) => `${name} (${driver})${title ? ` ${quote(clip(title, 80))}` : ""} ${status}`),
      ),
      ...section(
        "hosts",
        hosts.map(({ name, os }) => `${name} (${os})`),
      ),
      ...section("to attach to with open", [...offers, ...(attachable.length > LISTED ? [`… ${attachable.length - LISTED} more`] : [])]),
    ].join("\n");
  },
});
