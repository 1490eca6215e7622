import { scratchFolder, session, startPlainly } from "./fixture.ts";

// Under Yama only a program that agrees can be attached to. The agreement, PR_SET_PTRACER_ANY, lasts across exec.
const AGREEING =
  "import ctypes, os; ctypes.CDLL(None).prctl(0x59616d61, ctypes.c_ulong(-1), 0, 0, 0); os.execvp('featherpad', ['featherpad', '-s'])";

/** Each round injects into a new process, and types in it. */
export async function attachToFeatherPad(rounds: number) {
  await using palpa = session();
  for (let round = 0; round < rounds; round++) {
    await using target = await startPlainly(["/usr/bin/python3", "-c", AGREEING], { env: { XDG_CONFIG_HOME: scratchFolder() } });
    await using app = await palpa.open({ pid: target.pid });
    await app.type(`round ${round}`);
    await app.expect({ text: `round ${round}` });
  }
}
