import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { scratchFolder, session } from "./fixture.ts";

const palpa = session();
afterAll(() => palpa.close());

const PANEL = `import QtQuick 2.15
import QtQuick.Controls 2.15
ApplicationWindow { width: 600; height: 560; visible: true
  Column { Label { id: out; text: "idle" }
    DelayButton { text: "Arm"; delay: 300; onActivated: out.text = "armed" }
    Button { text: "Memory"; onPressAndHold: out.text = "stored"; onClicked: out.text = "recalled" }
    Rectangle { width: 99; height: 30; Text { text: "Pad" } TapHandler { acceptedDevices: PointerDevice.TouchScreen; onTapped: out.text = "finger" } }
    Rectangle { width: 99; height: 30; Text { text: "Wheel" } TapHandler { acceptedButtons: Qt.MiddleButton; onTapped: out.text = "middle" } }
    RangeSlider { id: span; to: 100; first.value: 20; second.value: 80; first.onMoved: out.text = "from " + first.value }
    Tumbler { id: day; model: ["Mon", "Tue", "Wed", "Thu"]; height: 90; onCurrentIndexChanged: out.text = "day " + currentIndex }
    SwipeView { id: pages; width: 600; height: 60; Label { text: "Page one" } Label { text: "Page two" } }
    Item { id: map; width: 600; height: 150
      PinchHandler { target: null; property real last; onActiveScaleChanged: if (active) last = activeScale; onActiveChanged: if (!active) out.text = "zoom " + last.toFixed(1) } } }
}`;

test.each([5, 6])("a touch panel in Qt %i takes holds, taps, swipes and pinches", async (major) => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "panel.qml"), PANEL);
  const app = await palpa.open({ command: `/usr/lib/qt${major}/bin/qml "${join(folder, "panel.qml")}"` });
  const says = (text: string) => app.expect("id=out", { matches: `^${text}$`, timeout_ms: 2000 });

  await app.click("Arm", { hold_ms: 800 });
  await says("armed");
  await app.click("Memory", { hold_ms: 1200, touch: true });
  await says("stored");
  expect((await app.click("Pad")).note).toContain("finger");
  await says("finger");
  await app.middleClick("Wheel");
  await says("middle");
  await app.fill('id=span >> slider "minimum"', "30");
  await says("from 30");
  await expect(app.fill('id=span >> slider "minimum"', "90")).rejects.toMatchObject({ code: "not_applied" });
  await app.select("id=day", "Wed");
  await says("day 2");
  await app.swipe("id=pages", "left");
  await app.expect({ text: "Page two", timeout_ms: 0 });
  for (const factor of ["2.0", "0.5"]) {
    await app.pinch("id=map", factor);
    await says(`zoom ${factor}`);
  }
  await app.close();
});
