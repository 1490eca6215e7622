import * as z from "zod";
import { messageOf, PalpaError } from "../core/errors.ts";
import { printable } from "../core/text/quoting.ts";
import { loadDriver } from "../drivers/registry.ts";
import type { Check, DriverManifest } from "../platform/driver-module.ts";
import { checkPrograms } from "../session/check-programs.ts";
import { type Call, defineCommand } from "../session/command.ts";
import { text, whole } from "../system/arguments.ts";
import { VERSION } from "../system/package.ts";
import { checkRunning } from "../system/processes.ts";
import { findProgram, installCommand } from "../system/programs.ts";

type AreaCheck = Check & { area: string };

function programCheck(call: Call, area: string, name: string, programs: string[], packages: string): AreaCheck {
  const missing = programs.filter((program) => !findProgram(program, call.env));
  const ok = missing.length === 0;
  return {
    area,
    name,
    ok,
    detail: ok ? programs.join(", ") : `${missing.join(", ")} not found`,
    cure: ok ? undefined : installCommand(packages),
  };
}

function generalChecks(call: Call): AreaCheck[] {
  const { config_file, scenarios_dir, reports_dir } = call.settings;
  const windowed = process.platform === "linux" && call.policy.drivers.some(({ display }) => display === "always");
  return [
    {
      area: "palpa",
      name: "version",
      ok: true,
      detail: `${VERSION} on Node ${process.versions.node}, ${process.platform} ${process.arch}`,
    },
    { area: "palpa", name: "files", ok: true, detail: `config ${config_file}; scenarios ${scenarios_dir}; reports ${reports_dir}` },
    ...(windowed ? [programCheck(call, "palpa", "private display", ["Xvfb", "openbox", "dbus-daemon"], "xvfb openbox dbus")] : []),
    programCheck(call, "palpa", "text in pixels", ["tesseract"], "tesseract-ocr"),
    ...(windowed ? [programCheck(call, "palpa", "confinement for explore", ["bwrap"], "bubblewrap")] : []),
    ...(call.policy.allows("host") ? [programCheck(call, "host", "SSH client", ["ssh"], "openssh-client")] : []),
  ];
}

async function driverChecks(call: Call, driver: DriverManifest, pid: number | undefined): Promise<AreaCheck[]> {
  const area = driver.name;
  try {
    return (await (await loadDriver(driver)).doctor(call, pid)).map((check) => ({ ...check, area }));
  } catch (error) {
    return [{ area, name: "driver", ok: false, detail: messageOf(error) }];
  }
}

export const doctor = defineCommand({
  name: "doctor",
  summary: "Say what works on this machine or with a process, and how to mend the rest.",
  readOnly: true,
  input: z.strictObject({
    pid: whole("A process to check for attaching.", 1),
    host: text("A host of the config, whose programs are checked."),
  }),
  positional: ["pid"],
  async run(call, { pid, host }) {
    if (host !== undefined) {
      if (pid !== undefined) throw new PalpaError("bad_input", "doctor takes a pid or a host, and not both.");
      return { checks: (await checkPrograms(call, host)).map((check) => ({ ...check, area: host })) };
    }
    checkRunning(pid);
    const drivers = await Promise.all(call.policy.drivers.map((driver) => driverChecks(call, driver, pid)));
    return { checks: [...(pid === undefined ? generalChecks(call) : []), ...drivers.flat()] };
  },
  render: ({ checks }) =>
    printable(
      checks
        .map(
          ({ ok, area, name, detail, cure }) =>
            `${ok ? "ok" : "NO"}  ${area}: ${name}: ${detail}${cure && !ok ? `\n      mend: ${cure}` : ""}`,
        )
        .join("\n"),
    ) || "No driver recognises that process. Open driver=desktop to work by pixels.",
});
