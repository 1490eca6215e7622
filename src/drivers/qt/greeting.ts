import { PalpaError } from "../../core/errors.ts";
import type { AppLink } from "../../core/model/driver.ts";
import { TIMED_OUT, within } from "../../core/waiting.ts";
import type { ProbeConnection } from "./connection.ts";
import { type Greeting, greeting, hello, PROTOCOL } from "./wire.ts";

/** Makes sure that the probe speaks this protocol, and closes the connection where it does not. */
export async function greet(probe: ProbeConnection, timeoutMs: number, signal: AbortSignal, link?: AppLink): Promise<Greeting> {
  try {
    const answer = await within(timeoutMs, probe.ask("hello", {}, hello), signal);
    if (answer === TIMED_OUT) throw new PalpaError("app_hung", "The program's GUI thread does not answer. Run diagnose on it.");
    if (answer.protocol !== PROTOCOL)
      throw new PalpaError(
        "unsupported",
        "The program holds the probe of another version of palpa, which cannot be unloaded. Restart the program.",
      );
    const facts = greeting.parse(answer);
    for (const reason of facts.lacking)
      link?.log({
        source: "palpa",
        level: "error",
        text: `The probe cannot see this program's Qt ${reason}. Build it on a kit that has that module: set qt_kit, or a host's probe.`,
      });
    return facts;
  } catch (error) {
    probe.close();
    throw error;
  }
}
