import { AppRecord } from "../../core/call/app.ts";
import { hasCode, messageOf } from "../../core/errors.ts";
import type { CallerContext, Check } from "../../platform/driver-module.ts";
import { ProbeConnection } from "./connection.ts";
import { greet } from "./greeting.ts";
import { describeBuild, type QtBuild } from "./platform/flavour.ts";
import { loadPlatform } from "./platform/platform.ts";
import { yamaHindrance } from "./platform/unix.ts";
import { BUILD_TOOLS } from "./probe/build.ts";
import { findBuildTool, findKits, findToolchains } from "./probe/kits.ts";
import { kitCure, kitFor, readyInjector, readyProbe } from "./probe/store.ts";

const GREETING_MS = 3000;

function probeCheck(build: QtBuild, caller: CallerContext): Check {
  const name = `probe for ${describeBuild({ ...build, version: undefined })}`;
  const ready = readyProbe(build, caller);
  if (ready) return { name, ok: true, detail: `${ready.folder}, built on ${ready.builtOn}` };
  const { qt_probe } = caller.settings;
  if (qt_probe) return { name, ok: false, detail: `${qt_probe} holds none`, cure: "Correct the setting qt_probe, or leave it out." };
  const kit = kitFor(build, caller);
  if (!kit) return { name, ok: false, detail: "none is ready, and no kit fits", cure: kitCure(build) };
  const ok = findBuildTool("cmake", caller) !== undefined;
  return { name, ok, detail: `to be built on first use, on ${kit.version} in ${kit.prefix}`, cure: ok ? undefined : BUILD_TOOLS };
}

function injectorCheck(arch: string, caller: CallerContext): Check {
  const { qt_injector } = caller.settings;
  const path = readyInjector(arch, caller);
  const yama = yamaHindrance();
  if (yama) return { name: "attaching", ok: false, detail: "limited by Yama", cure: yama };
  if (path) return { name: "attaching", ok: true, detail: path };
  if (qt_injector) return { name: "attaching", ok: false, detail: `there is no ${qt_injector}`, cure: "Correct the setting qt_injector." };
  const ok = findBuildTool("cmake", caller) !== undefined;
  return { name: "attaching", ok, detail: "the injector is to be built on first use", cure: ok ? undefined : BUILD_TOOLS };
}

export async function checkMachine(caller: CallerContext): Promise<Check[]> {
  const { arch } = process;
  const kits = findKits(caller);
  const onWindows = process.platform === "win32";
  const builds: QtBuild[] = onWindows
    ? (["msvc", "mingw"] as const).map((compiler) => ({ major: 6, arch, compiler, debug: false }))
    : [
        { major: 5, arch },
        { major: 6, arch },
      ];
  const toolchains = onWindows ? await findToolchains(caller) : undefined;
  return [
    ...builds.map((build) => probeCheck(build, caller)),
    ...(process.platform === "darwin" ? [] : [injectorCheck(arch, caller)]),
    { name: "kits", ok: true, detail: kits.map((kit) => `${describeBuild(kit)} in ${kit.prefix}`).join("; ") || "none" },
    ...(toolchains
      ? [{ name: "compilers", ok: true, detail: toolchains.map(({ compiler, path }) => `${compiler} in ${path}`).join("; ") || "none" }]
      : []),
  ];
}

async function loadedCheck(address: string, path: string | undefined, { signal }: CallerContext): Promise<Check | undefined> {
  const name = "loaded probe";
  const probe = await ProbeConnection.to(address, new AppRecord());
  if (!probe)
    return path
      ? { name, ok: false, detail: `${path} does not listen`, cure: "Attach to start it again, or else restart the program." }
      : undefined;
  try {
    const { route, qt } = await greet(probe, GREETING_MS, signal);
    return { name, ok: true, detail: `answers, and needs no restart (${route}, Qt ${qt})` };
  } catch (error) {
    return { name, ok: false, detail: path ?? "linked in", cure: messageOf(error) };
  } finally {
    probe.close();
  }
}

export async function checkProcess(pid: number, caller: CallerContext): Promise<Check[]> {
  const platform = await loadPlatform();
  try {
    const { build, probe } = (await platform.examine(pid)) ?? {};
    const loaded = await loadedCheck(platform.addressOf(pid), probe, caller);
    if (!build) return loaded ? [loaded] : [];
    if ("doubt" in build) return [{ name: "Qt", ok: false, detail: build.doubt, cure: "Restart it with one Qt, or link the probe in." }];
    const found: Check = { name: "Qt", ok: true, detail: describeBuild(build) };
    if (loaded) return [found, loaded];
    const refusal = platform.refusal(pid);
    const attaching = refusal ? { name: "attaching", ok: false, detail: refusal.message } : injectorCheck(build.arch, caller);
    return [found, probeCheck(build, caller), attaching];
  } catch (error) {
    if (!hasCode(error, "denied")) throw error;
    return [{ name: "attaching", ok: false, detail: error.message }];
  }
}
