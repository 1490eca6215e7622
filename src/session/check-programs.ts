import { messageOf } from "../core/errors.ts";
import { throwIfCancelled } from "../core/waiting.ts";
import { loadDriver } from "../drivers/registry.ts";
import type { Check } from "../platform/driver-module.ts";
import type { Call } from "./command.ts";
import { audited } from "./on-host.ts";

/** Whether each of a host's `programs` could be launched. That copies the probe there, so a read-only server refuses it. */
export async function checkPrograms(call: Call, name: string): Promise<Check[]> {
  const { checks } = await audited(call, "doctor", { host: name }, async () => {
    call.policy.require("host");
    const manifest = call.policy.drivers.find(({ selectedBy }) => selectedBy?.includes("host"));
    if (!manifest || call.policy.readOnly) throw call.policy.refusal("copy a probe to a host");
    const host = call.session.hosts.named(name, call.settings);
    const { checkRemote } = await loadDriver(manifest);
    const checks: Check[] = [];
    for (const [name, program] of Object.entries(host.profile.programs)) {
      try {
        checks.push({ name, ok: true, detail: (await checkRemote?.({ host, program }, call)) ?? "" });
      } catch (error) {
        throwIfCancelled(call.signal);
        checks.push({ name, ok: false, detail: messageOf(error) });
      }
    }
    if (checks.length === 0)
      checks.push({ name: "programs", ok: false, detail: "none", cure: `List them for this host in ${call.settings.config_file}.` });
    return { checks, status: checks.every(({ ok }) => ok) ? "ok" : "unfit" };
  });
  return checks;
}
