import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { project } from "../../support/clients.ts";
import "../../support/java-fixtures.ts";

const [SWINGSET] = globSync("/usr/lib/jvm/*/demo/jfc/SwingSet2/SwingSet2.jar", { absolute: true });

test.each(globSync("examples/{java,gtk}/*.yaml"))("%s passes", { timeout: 180_000 }, async (path) => {
  const { cwd, start } = project();
  const { stdout } = await start(["run", `${process.cwd()}/${path}`, "--json"], { WORK: cwd, SWINGSET });
  const [{ status, steps }] = JSON.parse(stdout).scenarios;
  expect({ status, error: steps.find(({ error }) => error)?.error.message }).toEqual({ status: "passed" });
});
