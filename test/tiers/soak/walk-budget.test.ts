import { expect, test } from "vitest";
import { Palpa } from "../../../src/index.ts";
import { folderWith } from "../../support/clients.ts";

const APP = `import gi; gi.require_version("Gtk", "3.0")
from gi.repository import Gtk
page = Gtk.Box(orientation="vertical")
for row in range(150):
    line = Gtk.Box(); page.add(line)
    for column in range(150): line.add(Gtk.Label(label=f"{row}/{column}"))
Gtk.Window(title="Many", child=Gtk.ScrolledWindow(child=page), default_width=600, default_height=400).show_all(); Gtk.main()`;

test("a walk of more elements than its budget ends, and what it left out is not absent", { timeout: 600_000 }, async () => {
  const { cwd } = folderWith({ "app.py": APP });
  await using palpa = new Palpa({ cwd, settings: { hang_ms: 60_000, open_timeout_ms: 120_000 } });
  const app = await palpa.open({ command: "/usr/bin/python3 app.py", driver: "atspi" });
  const { text } = await app.snapshot();
  expect(text).toMatch(/"0\/0"[\s\S]*not seen/);
  expect(text.length).toBeLessThan(12_000);
  await expect(app.expect({ text: "149/149", not: true, timeout_ms: 0 })).rejects.toMatchObject({ code: "inconclusive" });
});
