import { onTestFinished } from "vitest";
import { poll } from "../../src/core/waiting.ts";
import { Palpa, type PalpaOptions } from "../../src/index.ts";
import { connectX11 } from "../../src/platform/screen/x11/connect.ts";
import { PrivateDisplay } from "../../src/system/display.ts";
import { launch } from "../../src/system/processes.ts";
import { type Environment, splitCommand } from "../../src/system/programs.ts";
import { PATIENT } from "./java-fixtures.ts";

/** A desktop for one test, on which programs run that palpa did not launch. */
export async function ownDesktop() {
  const display = await new PrivateDisplay("1280x800").acquire();
  onTestFinished(() => display.release());
  const env = { ...process.env, ...display.env };
  const session = (options: PalpaOptions = {}) => {
    const palpa = new Palpa({ env, ...options, settings: { ...PATIENT, ...options.settings } });
    onTestFinished(() => palpa.close());
    return palpa;
  };
  /** Resolves once the program shows a window. */
  const start = async (command: string, own: Environment = {}) => {
    const program = await launch(splitCommand(command), { env: { ...env, ...own }, stdio: "ignore" });
    onTestFinished(() => program.stop());
    const screen = await connectX11(env);
    const shown = await poll(80_000, async () => (await screen.state()).windows.find(({ pid, shown }) => pid === program.pid && shown));
    await screen.close();
    if (!shown) throw new Error(`${command} showed no window`);
    return program;
  };
  return { session, start, env };
}
