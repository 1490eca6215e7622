import { resolve } from "node:path";
import { expect, test } from "vitest";
import { project } from "../support/clients.ts";

test("the example passes on a private display", async () => {
  const { scenarios } = await project().json("run", resolve("examples/desktop/two-terminals.yaml"));
  expect(scenarios).toMatchObject([{ status: "passed" }]);
});
