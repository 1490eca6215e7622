import { toPalpaError } from "../core/errors.ts";
import { clip } from "../core/text/quoting.ts";
import type { Provenance } from "../diagnosis/model/diagnosis.ts";
import { audit } from "../platform/machine/audit.ts";
import type { Host } from "../platform/machine/ssh/host.ts";
import type { Call } from "./command.ts";

/** Does work only once it is in the audit log, and adds how it ended. */
export async function audited<T extends { status: string }>(
  call: Call,
  command: string,
  input: object,
  work: () => Promise<T>,
): Promise<T> {
  const { state_dir } = call.settings;
  const short = Object.entries(call.session.secrets.maskAll(input)).map(([key, value]) => [
    key,
    typeof value === "string" ? clip(value, 500) : value,
  ]);
  const entry = { call: crypto.randomUUID(), frontend: call.frontend, command, input: Object.fromEntries(short) };
  audit(state_dir, { ...entry, outcome: "asked" });
  let outcome = "";
  try {
    const result = await work();
    outcome = result.status;
    return result;
  } catch (error) {
    outcome = toPalpaError(error).code;
    throw error;
  } finally {
    audit(state_dir, { ...entry, outcome });
  }
}

/** The one way to a host: allowed by the policy, audited, named in the config, and connected. */
export function onHost<T extends Provenance>(
  call: Call,
  command: string,
  input: { host: string },
  work: (host: Host) => Promise<T>,
): Promise<T> {
  return audited(call, command, input, () => {
    call.policy.require("host");
    const host = call.session.hosts.named(input.host, call.settings);
    return host.use(call.env, call.signal, () => work(host));
  });
}
