import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { scratchFolder, session } from "./fixture.ts";

const palpa = session();
afterAll(() => palpa.close());

const PANEL = `import QtQuick 2.15
import QtQuick.Controls 2.15
ApplicationWindow { width: 600; height: 560; visible: true
  Column { anchors.fill: parent; Label { id: out; text: "idle" }
    DelayButton { text: "Arm"; delay: 300; onActivated: out.text = "armed" }
    Button { text: "Memory"; onPressAndHold: out.text = "stored"; onClicked: out.text = "recalled" }
    Rectangle { width: 99; height: 30; Text { text: "Pad" } TapHandler { acceptedDevices: PointerDevice.TouchScreen; onTapped: out.text = "finger" } }
    Rectangle { width: 99; height: 30; Text { text: "Wheel" } TapHandler { acceptedButtons: Qt.MiddleButton; onTapped: out.text = "middle" } }
    RangeSlider { id: span; to: 100; first.value: 20; second.value: 80; first.onMoved: out.text = "from " + first.value }
    Tumbler { id: day; model: ["Mon", "Tue", "Wed", "Thu"]; height: 90; onCurrentIndexChanged: out.text = "day " + currentIndex }
    SwipeView { id: pages; width: parent.width; height: 60; Label { text: "Page one" } Label { text: "Page two" } }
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
  await app.expect("id=span", { value: "30 to 80" });
  await expect(app.fill('id=span >> slider "minimum"', "90")).rejects.toMatchObject({ code: "not_applied" });
  await app.select("id=day", "Wed");
  await says("day 2");
  await app.expect("Page two", { state: "hidden", timeout_ms: 0 });
  await app.swipe("id=pages", "left");
  await app.expect({ text: "Page two", timeout_ms: 0 });
  for (const factor of ["2.0", "0.5"]) {
    await app.pinch("id=map", factor);
    await says(`zoom ${factor}`);
  }
  await app.close();
});

const WIDGETS = (major: number) => `from PyQt${major}.QtCore import *
from PyQt${major}.QtWidgets import *
app = QApplication([]); window = QWidget(); box = QVBoxLayout(window); out = QLabel("idle"); out.setObjectName("out")
class Pad(QWidget):
    def event(self, event):
        if event.type() in (QEvent.Type.TouchBegin, QEvent.Type.TouchUpdate, QEvent.Type.TouchEnd):
            points = [(point.position(), point.pressPosition()) for point in event.points()] if ${major} > 5 else [(point.pos(), point.startPos()) for point in event.touchPoints()]
            if event.type() == QEvent.Type.TouchEnd and len(points) == 1: out.setText("left" if points[0][0].x() < points[0][1].x() - 200 else "tap")
            event.accept(); return True
        return super().event(event)
class Map(QWidget):
    def event(self, event):
        if event.type() != QEvent.Type.Gesture: return super().event(event)
        out.setText("zoom %.1f" % event.gesture(Qt.GestureType.PinchGesture).totalScaleFactor()); return True
pad = Pad(); pad.setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents)
chart = Map(); chart.grabGesture(Qt.GestureType.PinchGesture)
for name, widget in [("Pad", pad), ("Map", chart)]: widget.setAccessibleName(name); widget.setMinimumSize(400, 100); box.addWidget(widget)
more = QPushButton("More", autoRepeat=True, autoRepeatDelay=100, autoRepeatInterval=20); clicks = []
more.clicked.connect(lambda: (clicks.append(1), out.setText("once" if len(clicks) == 1 else "repeated")))
speed = QLabel(); ticker = QTimer(interval=15, timeout=lambda: speed.setText("Speed %d" % QDateTime.currentMSecsSinceEpoch()))
run = QPushButton("Run", clicked=lambda: ticker.start()); stop = QPushButton("Brake", clicked=lambda: out.setText("braking"))
for widget in [more, run, stop, speed, out]: box.addWidget(widget)
window.show(); app.exec()`;

test.each([5, 6])("widgets in Qt %i take taps, holds, swipes and pinches, and a gauge is waited for only once", async (major) => {
  const path = join(scratchFolder(), "panel.py");
  writeFileSync(path, WIDGETS(major));
  const app = await palpa.open({ command: `/usr/bin/python3 "${path}"`, env: ["QT_QPA_PLATFORM=offscreen"] });
  const says = (text: string) => app.expect("id=out", { matches: `^${text}$`, timeout_ms: 0 });

  await expect(app.click("Pad")).rejects.toMatchObject({ code: "not_applied", message: expect.stringContaining("touch: true") });
  await app.click("Pad", { touch: true });
  await says("tap");
  await app.swipe("Pad", "left");
  await says("left");
  await app.pinch("Map", "2");
  await says("zoom 2.0");
  await app.click("More", { touch: true, hold_ms: 400 });
  await says("repeated");
  expect((await app.click("Run")).settled).toBe(false);
  expect(await app.click("Brake")).toMatchObject({ settled: true, changes: { changed: [expect.stringContaining("braking")], ticking: 1 } });
  await app.close();
});
