import { PalpaError } from "../core/errors.ts";
import { didYouMean } from "../core/text/names.ts";
import { DRIVERS } from "../drivers/registry.ts";
import type { DriverManifest } from "../platform/driver-module.ts";
import type { Settings } from "../system/settings.ts";

const AREAS: readonly string[] = [...DRIVERS.map(({ name }) => name), "host"];
const FOR_HOSTS = ["apps", "diagnose", "logs", "read_file", "task", "doctor"];
/** The commands that mean nothing without one area. */
const NEEDS: Record<string, string> = {
  ...Object.fromEntries(DRIVERS.flatMap(({ name, commands = [] }) => commands.map((command) => [command, name]))),
  read_file: "host",
};

/** What a server may do at all, fixed at its start. */
export class Policy {
  readonly readOnly: boolean;
  private readonly only: readonly string[];

  constructor(options: { only?: string[]; readOnly?: boolean } = {}) {
    this.readOnly = options.readOnly === true;
    this.only = options.only ?? AREAS;
    const unknown = this.only.find((area) => !AREAS.includes(area));
    if (unknown !== undefined)
      throw new PalpaError(
        "bad_input",
        `--only does not know ${JSON.stringify(unknown)}.${didYouMean(unknown, AREAS)} Use ${AREAS.join(", ")}.`,
      );
  }

  /** The drivers that are allowed, and `host` if hosts are. */
  get areas(): readonly string[] {
    return this.only;
  }

  get drivers(): DriverManifest[] {
    return DRIVERS.filter(({ name }) => this.allows(name));
  }

  /** The folders that the server may read, or nothing if it is not limited. */
  fileRoots({ file_roots }: Settings, cwd: string): string[] | undefined {
    return this.readOnly || this.only !== AREAS ? (file_roots ?? [cwd]) : undefined;
  }

  allows(area: string): boolean {
    return this.only.includes(area);
  }

  offers(command: { name: string; readOnly: boolean; onlyLooks?: unknown }): boolean {
    const needed = NEEDS[command.name];
    if (needed ? !this.only.includes(needed) : this.drivers.length === 0 && !FOR_HOSTS.includes(command.name)) return false;
    return command.readOnly || !this.readOnly || command.onlyLooks !== undefined;
  }

  require(area: string): void {
    if (!this.allows(area)) throw this.refusal(area === "host" ? "reach hosts" : `use the ${area} driver`);
  }

  refusal(what: string): PalpaError {
    const flags = [this.only === AREAS ? "" : `--only ${this.only.join(",")}`, this.readOnly ? "--read-only" : ""]
      .filter(Boolean)
      .join(" ");
    return new PalpaError("denied", `This server was started with ${flags}, so it cannot ${what}. Ask the user if you need that.`);
  }
}
