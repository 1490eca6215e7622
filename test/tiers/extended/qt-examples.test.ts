import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { project } from "../../support/clients.ts";

test.each(["featherpad", "sqlitebrowser", "keepassxc", "linguist", "pentobi"])(
  "the example for %s passes",
  async (name) => {
    const { cwd, start } = project({ "shop_de.xlf": readFileSync("examples/qt/shop_de.xlf") });
    const { code, stdout, stderr } = await start(["run", resolve(`examples/qt/${name}.yaml`)], {
      WORK: cwd,
      VAULT_PASSWORD: "correct horse battery staple 42",
    });
    expect(code, stdout + stderr).toBe(0);
  },
  180_000,
);

test("the touch panel's scenario passes on the desk", async () => {
  const { code, stdout, stderr } = await project().start(["run", resolve("examples/panel/bake.yaml")]);
  expect(code, stdout + stderr).toBe(0);
});
