import { expect, test } from "vitest";
import type { PalpaError } from "../../src/core/errors.ts";
import type { Diagnosis } from "../../src/diagnosis/model/diagnosis.ts";
import { Palpa } from "../../src/frontends/library/palpa.ts";
import { waitGraphSvg } from "../../src/report/wait-graph.ts";
import { fixture } from "../qt/fixture.ts";

test("a Qt program that deadlocks on a click gives the cycle in that action's error", async () => {
  // So long a patience that only the diagnosis can end the wait.
  await using palpa = new Palpa({ settings: { hang_ms: 600_000 } });
  const app = await palpa.open({ command: fixture(6, "widgets") });
  const { pid } = app.opened;
  await app.click('tab "Trouble"');
  await app.expect({ event: "deadlock", not: true });
  const error = (await app.click("Freeze").catch((thrown: unknown) => thrown)) as PalpaError;
  expect(error).toMatchObject({
    code: "app_hung",
    message: expect.stringContaining(`observed: Deadlock: "widgets" ${pid}/${pid} waits for a mutex`),
  });
  expect(error.message).toMatch(/The main thread's stack[\s\S]*pthread_mutex_lock[\s\S]*QAbstractButton::clicked/);
  const diagnosis = error.details.diagnosis as Diagnosis;
  expect(diagnosis.cycles).toMatchObject([{ basis: "observed", threads: [{ pid, tid: pid }, { pid }] }]);
  expect(waitGraphSvg(diagnosis)).toContain(`${pid}/${pid} MUTEX`);
  expect((await app.diagnose()).cycles).toEqual(diagnosis.cycles);
  await expect(app.expect({ event: "deadlock", not: true })).rejects.toMatchObject({ code: "expectation_failed" });
});
