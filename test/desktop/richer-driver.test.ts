import { expect, onTestFinished, test } from "vitest";
import { Palpa } from "../../src/frontends/library/palpa.ts";
import { fixture } from "../qt/fixture.ts";
import { startX11 } from "./rigs/x11.ts";

test("open goes from a window to its richest driver, and says which", async () => {
  const rig = await startX11();
  onTestFinished(rig.stop);
  await using palpa = new Palpa({ env: rig.env, settings: { timeout_ms: 20_000 } });
  const desktop = await palpa.open({ driver: "desktop" });
  await desktop.window({ action: "launch", value: fixture(6, "widgets") });
  const app = await palpa.open({ window: "Palpa fixture" });
  expect(app.opened.text).toContain("(qt)");
  await app.focus("Name");
  await desktop.type('window "Palpa fixture"', "Zoë");
  await app.expect({ target: "Name", value: "Zoë" });
});
