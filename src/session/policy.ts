import { PalpaError } from "../core/errors.ts";
import { DRIVER_NAMES, type DriverName } from "../core/model/driver.ts";
import { didYouMean } from "../core/text/names.ts";

const AREAS: readonly string[] = [...DRIVER_NAMES, "host"];
const FOR_HOSTS = ["apps", "diagnose", "logs", "read_file", "task", "doctor"];
/** The commands that mean nothing without one area. */
const NEEDS: Record<string, string> = { browser: "web", read_file: "host" };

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

  get drivers(): DriverName[] {
    return DRIVER_NAMES.filter((name) => this.allows(name));
  }

  allows(area: DriverName | "host"): boolean {
    return this.only.includes(area);
  }

  offers(command: { name: string; readOnly: boolean; onlyLooks?: unknown }): boolean {
    const needed = NEEDS[command.name];
    if (needed ? !this.only.includes(needed) : this.drivers.length === 0 && !FOR_HOSTS.includes(command.name)) return false;
    return command.readOnly || !this.readOnly || command.onlyLooks !== undefined;
  }

  require(area: DriverName | "host"): void {
    if (!this.allows(area)) throw this.refusal(area === "host" ? "reach hosts" : `use the ${area} driver`);
  }

  refusal(what: string): PalpaError {
    const flags = [this.only === AREAS ? "" : `--only ${this.only.join(",")}`, this.readOnly ? "--read-only" : ""]
      .filter(Boolean)
      .join(" ");
    return new PalpaError("denied", `This server was started with ${flags}, so it cannot ${what}. Ask the user if you need that.`);
  }
}
