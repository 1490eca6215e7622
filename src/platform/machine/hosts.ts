import { dirname } from "node:path";
import { PalpaError } from "../../core/errors.ts";
import { didYouMean } from "../../core/text/names.ts";
import { clip, quote } from "../../core/text/quoting.ts";
import type { Settings } from "../../system/settings.ts";
import { Host } from "./ssh/host.ts";
import { withFullPaths } from "./ssh/options.ts";

/** The connections of one session. A call can name only a host of the config. */
export class Hosts {
  private readonly known = new Map<string, Host>();

  named(name: string, { hosts, config_file }: Settings): Host {
    const written = Object.hasOwn(hosts, name) ? hosts[name] : undefined;
    if (!written) {
      const names = Object.keys(hosts);
      throw new PalpaError(
        "bad_input",
        `There is no host ${quote(clip(name, 80))}.${didYouMean(name, names)} The hosts are: ${names.join(", ") || "none"}. Only the user adds one, in ${config_file}.`,
      );
    }
    const profile = withFullPaths(written, dirname(config_file));
    // The CLI reads the config for each call, so a name may come to mean another machine.
    const key = JSON.stringify([name, profile]);
    const host = this.known.get(key) ?? new Host(name, profile);
    this.known.set(key, host);
    return host;
  }

  async close(): Promise<void> {
    await Promise.all([...this.known.values()].map((host) => host.close()));
  }
}
