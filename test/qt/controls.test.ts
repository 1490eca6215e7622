import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { scratchFolder, session } from "./fixture.ts";

const palpa = session();
afterAll(() => palpa.close());

const SCREENS = {
  values: `Row {
    Column { Label { text: "Heat"; anchors.horizontalCenter: parent.horizontalCenter }
      Dial { id: dial; to: 250; onMoved: say("heat " + value) } Label { text: dial.value + " K" } }
    Column {
      DelayButton { text: "Arm"; delay: 200; onActivated: say("armed") }
      SpinBox { id: dose; to: 100; textFromValue: function (value) { return (value / 10).toFixed(1) + " ml" }; onValueModified: say("dose " + value) } }
    Tumbler { id: month; model: 12; onCurrentIndexChanged: say("index " + currentIndex)
      delegate: Text { text: ("0" + (index + 1)).slice(-2) } }
    PathView { id: wheel; width: 200; height: 60; pathItemCount: 3; model: ["Wash", "Rinse", "Spin", "Dry", "Steam", "Air"]
      delegate: Text { text: modelData.toUpperCase() }
      path: Path { startX: 20; startY: 30; PathLine { x: 200; y: 30 } }
      onCurrentIndexChanged: say("cycle " + currentIndex) } }`,
  pages: `Column { anchors.fill: parent
    Drawer { id: side; width: 200; height: 400; Button { text: "Service"; onClicked: say("service") } }
    SwipeView { id: pages; width: parent.width; height: 80; currentIndex: dots.currentIndex; Label { text: "One" } Label { text: "Two" } Label { text: "Three" } }
    PageIndicator { id: dots; count: 3; interactive: true; currentIndex: pages.currentIndex }
    StackView { id: stack; width: 600; height: 60; initialItem: Page { title: "Home"; Button { text: "Setup"; onClicked: stack.push(setup) } } }
    Component { id: setup; Page { title: "Settings"; Label { text: "Units" } } }
    ListView { width: 600; height: 100; model: ["Alarm", "Timer"]
      delegate: SwipeDelegate { width: 600; text: modelData
        swipe.right: Label { text: "Delete"; width: 100; height: parent.height; anchors.right: parent.right; SwipeDelegate.onClicked: say("deleted " + modelData) } } } }`,
  // Toward its end, this flick moves less than a pixel in several frames.
  creeping: `ListView { id: list; width: 300; height: 300; clip: true; pixelAligned: true; flickDeceleration: 60; maximumFlickVelocity: 90; model: 50
    delegate: Button { width: 300; height: 60; text: "Item " + index }
    onMovementEnded: say("at rest") }`,
  areas: `Item {
    Rectangle { width: 99; height: 40; Text { text: "Pad" }
      MultiPointTouchArea { anchors.fill: parent; mouseEnabled: false; onReleased: say("pad " + ++taps); property int taps } }
    Rectangle { x: 120; width: 99; height: 40; Text { text: "Off" } TapHandler { enabled: false } }
    Rectangle { id: knob; y: 60; width: 40; height: 40
      DragHandler { acceptedDevices: PointerDevice.TouchScreen; onActiveChanged: if (!active) say(knob.x > 150 ? "docked" : "dropped") } }
    Text { x: 200; y: 70; text: "Dock" }
    PinchArea { id: chart; y: 120; width: 400; height: 100; property real last
      onPinchUpdated: function (pinch) { last = pinch.scale }; onPinchFinished: say("zoom " + last.toFixed(1)) }
    Item { x: 420; y: 20; width: 200; height: 100; rotation: 90; scale: 0.7; Button { x: 100; text: "Sideways"; onClicked: say("sideways") } }
    Item { y: 240; width: 100; height: 100; Button { y: 35; width: 130; height: 20; rotation: 45; text: "Slanted"; onClicked: say("slanted") }
      Rectangle { x: 50; y: 30; width: 30; height: 30 } } }`,
  keyboard: `Item { TextField { placeholderText: "Name"; inputMethodHints: Qt.ImhNoAutoUppercase | Qt.ImhNoPredictiveText }
    InputPanel { y: 100; width: 600; visible: Qt.inputMethod.visible } }`,
  restless: `Column { anchors.fill: parent; property int ticks
    Timer { interval: 30; running: true; repeat: true; onTriggered: parent.ticks++ }
    Label { text: "Uptime " + parent.ticks }
    Label { id: load; property string mode: "Idle"; text: mode + " at " + parent.ticks % 97 + " rpm" }
    BusyIndicator { id: spinner; height: 30 }
    ProgressBar { value: parent.ticks % 50 / 50 }
    Rectangle { width: 20; height: 20; color: "red"; NumberAnimation on rotation { from: 0; to: 360; duration: 900; loops: Animation.Infinite } }
    Button { property int count; text: "Add"; onClicked: say("count " + ++count) }
    Button { text: "Load"; onClicked: load.mode = "Busy" }
    StackView { id: stack; width: 600; height: 40; initialItem: Button { text: "Setup"; onClicked: stack.push(setup) } }
    Component { id: setup; Label { text: "Units" } }
    SwipeView { id: pages; width: parent.width; height: 80; Label { text: "One" } Label { text: "Two" } } }`,
};

describe.each([5, 6])("Qt Quick %i", (major) => {
  async function show(screen: keyof typeof SCREENS) {
    const path = join(scratchFolder(), "panel.qml");
    const hasKeyboard = screen === "keyboard";
    writeFileSync(
      path,
      `import QtQuick 2.15\nimport QtQuick.Controls 2.15\n${hasKeyboard ? "import QtQuick.VirtualKeyboard 2.15" : ""}
ApplicationWindow { width: 600; height: 400; visible: true; footer: Label { id: out; text: "idle" }
function say(text) { out.text = text }
${SCREENS[screen]} }`,
    );
    const env = ["QT_QPA_PLATFORM=offscreen", "QT_QUICK_BACKEND=software", ...(hasKeyboard ? ["QT_IM_MODULE=qtvirtualkeyboard"] : [])];
    const app = await palpa.open({ command: `/usr/lib/qt${major}/bin/qml "${path}"`, as: "panel", env });
    // No waiting: each reply comes only once the app has shown the effect.
    return { app, says: (text: string) => app.expect("id=out", { matches: `^${text}$`, timeout_ms: 0 }) };
  }

  test("a dial, a delay button, a spin box, a tumbler and a path are set by what they show", async () => {
    const { app, says } = await show("values");
    await app.fill('slider "Heat"', "180");
    await says("heat 180");
    await app.click("Arm", { hold_ms: 20 });
    await says("heat 180");
    expect((await app.click("Arm")).note).toContain("held");
    await says("armed");
    expect((await app.fill("spinbutton id=dose", "2.5")).value).toBe("2.5 ml");
    await says("dose 25");
    expect((await app.select("combobox id=month", "07")).value).toBe("07");
    await says("index 6");
    await app.select("listbox id=wheel", "DRY");
    await says("cycle 3");
    await app.expect('option "DRY"', { state: "selected" });
    await app.select("id=wheel", "STEAM");
    await says("cycle 4");
  });

  test("pages, a stack, a drawer and the actions behind a row", async () => {
    const { app, says } = await show("pages");
    expect((await app.swipe("id=pages", "left")).changes.changed.join()).toContain('value="2 of 3"');
    await app.select("id=dots", "3");
    await app.expect({ text: "Three", timeout_ms: 0 });
    const { changes } = await app.click("Setup");
    expect([changes.changed.join(), changes.went.join()]).toEqual([
      expect.stringMatching(/"Settings".*depth 2/),
      expect.stringContaining("Setup"),
    ]);
    await app.swipe('listitem "Timer"', "left");
    await app.click('button "Delete"');
    await says("deleted Timer");
    await app.swipe('listitem "Timer"', "right");
    await app.expect("Delete", { state: "hidden", timeout_ms: 0 });
    for (const pull of [() => app.expand("id=side"), () => app.swipe("Left drawer", "right")]) {
      expect((await pull()).changes.appeared.join()).toContain("Service");
      await app.click("Service");
      await says("service");
      await app.collapse("id=side");
      await app.expect('button "Service"', { state: "hidden", timeout_ms: 0 });
    }
  });

  test("a swipe waits for its flick, also while that draws no frame", async () => {
    const { app } = await show("creeping");
    await app.swipe("id=list", "up", { touch: true });
    await app.expect({ text: "at rest", timeout_ms: 0 });
  });

  test("touch areas and handlers get a finger, and a rotated item is hit", async () => {
    const { app, says } = await show("areas");
    expect(app.opened.text).toMatch(/button "Pad"[\s\S]*button "Off".* disabled[\s\S]*id="knob"[\s\S]*id="chart"/);
    await app.click("Pad");
    await says("pad 1");
    await app.doubleClick("Pad");
    await says("pad 3");
    const { frame } = await app.screenshot();
    for (const byMouse of [() => app.click("Pad", { touch: false }), () => app.click({ x: 50, y: 20, frame })])
      await expect(byMouse()).rejects.toMatchObject({ code: "not_applied", message: expect.stringContaining("only touch") });
    await app.drag("id=knob", "Dock");
    await says("docked");
    await app.pinch("id=chart", "2");
    await says("zoom 2.0");
    for (const name of ["Sideways", "Slanted"]) {
      await app.click(name);
      await says(name.toLowerCase());
    }
  });

  test("the keys of Qt Virtual Keyboard are buttons", async () => {
    const { app } = await show("keyboard");
    await app.click("Name");
    for (const key of ["Shift [nth=1]", '"H"', '"i"', '"x"', "Backspace", "Space", '"o"'])
      await app.click(`button ${key.replace(/^\w+/, '"$&"')}`);
    await app.expect("Name", { value: "Hi o" });
  });

  test("a panel that never rests is not waited for, and its ticking values stay out of replies", async () => {
    const { app } = await show("restless");
    await app.expect("progressbar id=spinner");
    for (const count of [1, 2, 3, 4]) {
      const { settled, changes } = await app.click("Add");
      expect({ settled, ...changes }).toMatchObject({
        settled: true,
        changed: [expect.stringContaining(`count ${count}`)],
        ticking: expect.any(Number),
      });
    }
    expect((await app.click("Load")).changes.changed).toEqual([expect.stringContaining("Busy at")]);
    expect((await app.click("Setup")).changes.went).toEqual(['button "Setup"']);
    const { settled, changes } = await app.swipe("id=pages", "left");
    expect([settled, changes.went]).toEqual([true, ['text "One"']]);
  });
});
