import { expect, test } from "vitest";
import { Palpa } from "../../src/index.ts";

test("a GTK 4 program that animates from its start opens on a private display", async () => {
  await using palpa = new Palpa({ settings: { open_timeout_ms: 30_000, timeout_ms: 15_000, hang_ms: 15_000 } });
  const app = await palpa.open({ command: "gtk4-widget-factory", display: "private", home: "fresh" });
  expect([...(await app.find('tab "Beach"'))]).toHaveLength(1);
}, 90_000);
