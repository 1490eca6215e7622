import { poll } from "../../../src/core/waiting.ts";
import { launch } from "../../../src/system/processes.ts";
import { freePort } from "../../support/free-port.ts";

/** An address on loopback for all rounds of one job, since its scenario holds the URL. */
export async function loopback() {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;

  /** Starts a server with the folder as its home. Gives what stops it. */
  async function start(command: [string, ...string[]], folder: string, env = {}) {
    const program = await launch(command, { cwd: folder, env: { ...process.env, HOME: folder, ...env }, stdio: "ignore" });
    const answers = () =>
      fetch(url, { redirect: "manual" }).then(
        ({ status }) => status < 500 || undefined,
        () => undefined,
      );
    if (await poll(120_000, answers)) return () => program.stop();
    await program.stop();
    throw new Error(`${command.join(" ")} does not answer at ${url}`);
  }
  return { port: String(port), url, start };
}
