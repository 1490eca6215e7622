import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { project } from "../support/clients.ts";

test("the demo's tour crosses four toolkits, and fails only at its planted fault", async () => {
  const { env, at } = project();
  const { stdout } = await promisify(execFile)("examples/tour/run", [at("out")], { env });
  expect(stdout).toMatch(/likely cause: The app had an error in step 30: TypeError/);
  const report = readFileSync(at("out/report.json"), "utf8");
  expect(new Set(report.match(/\((web|qt|java|terminal)\)/g)).size).toBe(4);
}, 240_000);
