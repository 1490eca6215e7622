import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { Palpa } from "../../src/index.ts";
import { launch } from "../../src/system/processes.ts";
import { startSway } from "../desktop/rigs/sway.ts";
import { folderWith } from "../support/clients.ts";
import { FIXTURES, PATIENT } from "../support/java-fixtures.ts";
import { ownDesktop } from "../support/running.ts";

test("a running program is listed, attached to, edited and let go, and one that is stopped holds nothing up", async () => {
  const { session, start } = await ownDesktop();
  const [{ pid }, stopped] = [await start(FIXTURES.gtk3), await start(FIXTURES.gtk3)];
  const palpa = session();
  const second = await palpa.open({ pid: stopped.pid });
  process.kill(stopped.pid, "SIGSTOP");
  await expect(second.snapshot()).rejects.toMatchObject({ code: "app_hung" });
  expect((await palpa.reply("apps", {})).text).toMatch(new RegExp(`${pid}.*Palpa fixture`));
  const waiting = expect(second.snapshot()).rejects.toMatchObject({ code: "app_gone" });
  process.kill(stopped.pid, "SIGKILL");
  await waiting;

  const app = await palpa.open({ pid });
  await app.select('tab "Table"');
  await app.fill('row ~"Customer 900" >> cell "9000"', "17");
  await app.expect({ text: "Total: 17" });
  // One is the ID of a row far off screen. That the status holds the word too is no reason to leave it out.
  await app.expect('"17"', { count: 2 });
  await expect(app.fill('cell "Customer 901"', "Di")).rejects.toMatchObject({ code: "not_editable" });
  await app.close();
  await (await palpa.open({ pid })).expect({ text: "Selected: Customer 901" });
});

test("doctor names a program that keeps off the bus, and a machine without one", async () => {
  const { session, start } = await ownDesktop();
  const { pid } = await start(FIXTURES.gtk3, { NO_AT_BRIDGE: "1" });
  expect((await session().reply("doctor", { pid })).text).toMatch(/not on the accessibility bus[\s\S]*NO_AT_BRIDGE/);
  await using bare = new Palpa({ only: ["atspi"], env: { XDG_DATA_DIRS: "/nowhere", XDG_RUNTIME_DIR: "/nowhere" } });
  expect((await bare.reply("doctor", {})).text).toMatch(/accessibility bus[\s\S]*apt-get install at-spi2-core/);
  await expect(bare.open({ command: FIXTURES.gtk3, display: "current" })).rejects.toMatchObject({ code: "missing_dependency" });
});

test("scroll finds a row that GTK 4 has not made yet", async () => {
  await using palpa = new Palpa({ settings: PATIENT });
  const app = await palpa.open({ command: FIXTURES.gtk4 });
  await app.select('tab "Table"');
  await app.scroll('row ~"Customer 321"');
  await app.click('row ~"Customer 321" >> cell "3210"');
  await app.expect({ text: "Selected: Customer 321" });
});

test("a program that draws straight to Wayland is clicked and typed into on Sway", async () => {
  const sway = await startSway();
  onTestFinished(sway.stop);
  const bus = await launch(["dbus-daemon", "--session", "--nofork", "--print-address"], { env: sway.env });
  onTestFinished(() => bus.stop());
  const [address] = await once(bus.child.stdout, "data");
  const env = { ...sway.env, DBUS_SESSION_BUS_ADDRESS: String(address).trim(), GDK_BACKEND: "wayland" };
  await using palpa = new Palpa({ env, settings: PATIENT });
  const app = await palpa.open({ command: FIXTURES.gtk3 });
  await app.type("Name", "Zoë");
  await app.click("Save", { expect: '~"Saved: Zoë"' });
  await app.select('tab "Trouble"');
  await app.click("Pad", { x: 20, y: 30 });
  await app.expect("/^Pad: click at (19|2[01]),(29|3[01])$/");
});

test("a launcher may start its program again before that shows a window", async () => {
  const first = `import gi; gi.require_version("Gtk", "3.0"); from gi.repository import Gtk, GLib; GLib.timeout_add(700, Gtk.main_quit); Gtk.main()`;
  const { cwd } = folderWith({ "first.py": first, "start.sh": `/usr/bin/python3 first.py; ${FIXTURES.gtk3}` });
  await using palpa = new Palpa({ cwd, settings: PATIENT });
  const app = await palpa.open({ command: "sh start.sh", driver: "atspi" });
  await app.expect('button "Save"');
});
