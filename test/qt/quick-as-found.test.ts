// Qt Quick scenes as programs really write them, in Qt 5 and 6.
import { describe, expect, test } from "vitest";
import { Palpa } from "../../src/index.ts";
import { folderWith } from "../support/clients.ts";

const NOW = { timeout_ms: 0 };

async function show(major: number, scene: string, imports = "", files = {}) {
  const { cwd } = folderWith({
    ...files,
    "main.qml": `import QtQuick 2.15\nimport QtQuick.Controls 2.15\nimport QtQuick.Layouts 1.15\n${imports}
ApplicationWindow { width: 500; height: 400; visible: true; footer: Label { id: out; text: "idle" }\n${scene} }`,
  });
  const palpa = new Palpa({ cwd });
  const app = await palpa.open({ command: `/usr/lib/qt${major}/bin/qml main.qml` });
  return { app, [Symbol.asyncDispose]: () => palpa.close() };
}

describe.each([5, 6])("Qt Quick %i", (major) => {
  test("a toolkit's own dialog type is a dialog", async () => {
    await using scene = await show(
      major,
      'DeleteDialog { id: question; Button { text: "Cancel"; onClicked: question.visible = false } }',
      "",
      {
        "DeleteDialog.qml":
          'import QtQuick 2.15\nItem { property bool modal: true; property string title: "Delete"; anchors.fill: parent }',
      },
    );
    await scene.app.expect('dialog "Delete" [modal]', NOW);
    await scene.app.dismiss();
    await scene.app.expect("dialog", { state: "hidden", ...NOW });
  });

  test("what a button draws beside its own text is shown too", async () => {
    await using scene = await show(
      major,
      'ItemDelegate { text: "Scheme"; contentItem: Row { Label { text: "Scheme" } Label { text: "Amber" } } }',
    );
    await scene.app.expect({ text: "Amber", ...NOW });
    await scene.app.expect('button "Scheme"', NOW);
  });

  test("a bare mouse area tells of a mark that comes under it", async () => {
    await using scene = await show(
      major,
      `Item { width: 99; height: 99; Rectangle { width: 40; height: 40; Rectangle { id: tick; width: 9; height: 9; color: "green"; visible: false } }
        MouseArea { objectName: "pick"; width: 50; height: 50; onClicked: tick.visible = true } MouseArea { y: 50; width: 50; height: 40; onClicked: out.text = "opened" } }`,
    );
    expect((await scene.app.click("id=pick")).changes.changed.join()).toContain("restyled");
    expect((await scene.app.click("id=pick")).changes.changed).toEqual([]);
  });

  test("a button tells of a change of its icon", async () => {
    await using scene = await show(
      major,
      `MouseArea { objectName: "repeat"; width: 50; height: 50; onClicked: icon.opacity = 1
        Item { id: icon; property url source: "repeat.svg"; width: 20; height: 20; opacity: 0.4 } }`,
    );
    expect((await scene.app.click("id=repeat")).changes.changed.join()).toContain("restyled");
  });

  test("a text in capitals counts as it is drawn and as it is written", async () => {
    await using scene = await show(
      major,
      `Text { text: "Goal reached"; font.capitalization: Font.AllUppercase }
      Button { y: 50; text: "next level"; font.capitalization: Font.Capitalize }`,
    );
    for (const text of ["GOAL REACHED", "Goal reached", "Next Level"]) await scene.app.expect({ text, ...NOW });
    await expect(scene.app.expect({ text: "GOAL", not: true, ...NOW })).rejects.toMatchObject({ code: "expectation_failed" });
    await scene.app.expect({ text: "IDLE", not: true, ...NOW });
  });

  test("a touch area over a button covers it", async () => {
    await using scene = await show(
      major,
      `Rectangle { id: gear; width: 50; height: 50; MouseArea { anchors.fill: parent; onClicked: out.text = "opened" } }
      Item { anchors.fill: parent; MultiPointTouchArea { id: shield; anchors.fill: parent } Button { y: 99; text: "OK"; onClicked: shield.enabled = false } }`,
    );
    await expect(scene.app.click("id=gear", NOW)).rejects.toMatchObject({ code: "covered" });
    await scene.app.click("OK");
    await scene.app.click("id=gear", { expect: "opened" });
  });

  test("a combo box's choice reaches a delegate that acts on its own click", async () => {
    await using scene = await show(
      major,
      `ComboBox { id: repeat; model: 60; property int activations; onActivated: activations++
        delegate: ItemDelegate { width: 99; text: index; onClicked: out.text = "every " + index } }
      Label { y: 99; text: "activated " + repeat.activations }`,
    );
    expect((await scene.app.select("combobox", "47")).value).toBe("47");
    for (const text of ["every 47", "activated 1"]) await scene.app.expect({ text, ...NOW });
    await scene.app.expect("listitem", { count: 0, ...NOW });
  });

  test("an item of a list has every text that it draws, and is selected while it is checked", async () => {
    await using scene = await show(
      major,
      `ListView { anchors.fill: parent; model: ["sleep", "bash"]
        delegate: ItemDelegate { id: item; text: modelData; checkable: true; checked: index === 1
          contentItem: Column { Label { text: item.text } Label { text: "Process " + (index + 5) } } } }`,
    );
    await expect.soft(scene.app.expect({ text: "Process 5", ...NOW })).resolves.toBeDefined();
    await scene.app.expect('listitem "sleep"', NOW);
    await scene.app.expect('listitem "bash"', { state: "selected", ...NOW });
    await scene.app.expect("listitem [selected]", { count: 1, ...NOW });
  });

  test("a snapshot has a control that lies in a label, and one variant of a text", async () => {
    await using scene = await show(
      major,
      `Column { Label { width: 300; text: "Title"; CheckBox { x: 150; text: "Show it" } } TextField { Accessible.name: "Title" }
        Label { text: "Host name\\u009cHost" } }`,
    );
    const { text } = await scene.app.snapshot();
    expect.soft(text).toContain('checkbox "Show it"');
    expect(text).toContain('text "Host name"');
  });

  test("a row is dragged by its handle in a list that makes room at once", async () => {
    await using scene = await show(
      major,
      `ListView { id: list; anchors.fill: parent; interactive: false
        model: ListModel { ListElement { name: "Ant" } ListElement { name: "Bee" } ListElement { name: "Cat" } }
        delegate: Item { width: 400; height: 40; Label { x: 60; text: name }
          Rectangle { objectName: "grip"; width: 30; height: 40; MouseArea { anchors.fill: parent
            onPositionChanged: { const to = list.indexAt(9, mapToItem(list, mouseX, mouseY).y); if (to >= 0) list.model.move(index, to, 1) }
            onReleased: out.text = "first " + list.model.get(0).name } } } }`,
    );
    await scene.app.act({ action: "drag", target: 'listitem "Cat" >> id=grip', to: 'listitem "Ant"', position: "before" });
    await scene.app.expect({ text: "first Cat", ...NOW });
  });

  test("the app's text has what a slider draws, and not the name of an icon", async () => {
    await using scene = await show(
      major,
      `Slider { value: 0.8; Label { text: "80 dB" } } Button { y: 60; icon.name: "media-skip" }
      Button { y: 120; text: "Eject"; display: AbstractButton.IconOnly }`,
    );
    expect((await scene.app.read({ what: "text" })).text.match(/80 dB|media-skip|Eject/g)).toEqual(["80 dB"]);
  });

  test("each turn of the wheel scrolls a list, and more notches scroll it further", async () => {
    await using scene = await show(major, `ListView { anchors.fill: parent; model: 500; delegate: Label { height: 20; text: index } }`);
    const places = [0];
    for (const value of ["down 1", "down 1", "down 8", "up 1"]) {
      await scene.app.act({ action: "scroll", target: "list", value });
      places.push((await scene.app.read("list", { what: "props" })).props.contentY);
    }
    const [first, second, far, back] = places.slice(1).map((place, at) => place - places[at]);
    expect([first > 20, second > 20, far > 3 * second, back < -20], String(places)).toEqual([true, true, true, true]);
  });

  test("a spin box that wraps its field is filled", async () => {
    await using scene = await show(
      major,
      `SpinBox { id: box; to: 600; value: 300; editable: true; onValueChanged: out.text = value + " chosen"
        contentItem: Row { TextInput { text: box.value; onTextEdited: box.value = Number(text) } Label { text: "DPI" } } }`,
    );
    await scene.app.fill("spinbutton", "150", { expect: "150 chosen" });
  });

  test("a list that marks its choice by the focus has that item selected", async () => {
    await using scene = await show(
      major,
      `Button { x: 200; text: "Scan"; onClicked: { pages.chosen = 1; pages.model.append({ title: "Page 1" }) } }
      ListView { id: pages; width: 99; height: 200; property int chosen: 0; onCurrentItemChanged: {} model: ListModel { ListElement { title: "Page 0" } }
        delegate: Rectangle { width: 99; height: 30; focus: index === pages.chosen; border.width: index === pages.chosen ? 3 : 0; Label { text: title }
          MouseArea { anchors.fill: parent; onClicked: { pages.chosen = index; out.text = "showing " + index } } } }`,
    );
    await scene.app.click("Scan");
    expect((await scene.app.find("listitem [selected]")).matches.map(({ name }) => name)).toEqual(["Page 1"]);
    await scene.app.select("list", "Page 0", { expect: "showing 0" });
  });

  test("a picture that is zoomed or swapped is a change", async () => {
    const drawing = (fill) => `"data:image/x-portable-graymap,P2 1 1 9 ${fill} "`;
    await using scene = await show(
      major,
      `Item { y: 50; Image { id: picture; width: 99; height: 99; source: ${drawing(1)} } }
      Row { Button { text: "Zoom"; onClicked: picture.width *= 2 } Button { text: "Next"; onClicked: picture.source = ${drawing(8)} } Button { text: "Idle" } }`,
    );
    const told = [];
    for (const name of ["Zoom", "Next", "Idle"]) told.push((await scene.app.click(name)).changes.changed.join());
    expect(told).toEqual([expect.stringContaining("screenshot"), expect.stringContaining("screenshot"), ""]);
  });

  test("a combo box that draws its own texts goes by them", async () => {
    await using scene = await show(
      major,
      `ComboBox { model: 2; property var names: ["Ada", "Zoe"]; id: who
        contentItem: Label { text: who.names[who.currentIndex] } delegate: ItemDelegate { width: 99; text: who.names[index] } }`,
    );
    await scene.app.expect("combobox", { value: "Ada", ...NOW });
    expect((await scene.app.select("combobox", "Zoe")).value).toBe("Zoe");
  });

  test("a combo box that shows names for the codes in its model goes by the names, with or without their pictures", async () => {
    await using scene = await show(
      major,
      `ComboBox { id: box; width: 200; model: ["AF", "NO"]; property var names: ["🇦🇫 Afghanistan", "🇳🇴 Norway"]; displayText: names[currentIndex]
        delegate: ItemDelegate { width: 200; text: box.names[index] } onActivated: out.text = currentText }`,
    );
    await scene.app.select("combobox", "Norway", { expect: "NO" });
    await scene.app.select("combobox", "🇦🇫 Afghanistan", { expect: "AF" });
  });

  test("a scroll to a row that was not rendered tells what came into view", async () => {
    await using scene = await show(
      major,
      `ListView { width: 99; height: 200; model: 200; delegate: ItemDelegate { text: "Row " + index } }`,
    );
    expect((await scene.app.act({ action: "scroll", target: "Row 150" })).changes.appeared.join()).toContain("Row 150");
  });

  test("a button inside a text field is a node, and a heading with a colon stands for the box beside it", async () => {
    await using scene = await show(
      major,
      `TextField { width: 300; ToolButton { x: 250; text: "Star"; onClicked: out.text = "starred" } }
      Label { y: 70; text: "Home button:"; Accessible.role: Accessible.Heading } CheckBox { x: 120; y: 60; text: "Enabled"; onToggled: out.text = "home" }`,
    );
    await scene.app.click("textbox >> Star", { expect: "starred", ...NOW });
    await scene.app.check("Home button", { expect: "home", ...NOW });
  });

  test("an area that takes only other mouse buttons covers nothing", async () => {
    await using scene = await show(
      major,
      `Button { text: "Create"; onClicked: out.text = "created" }
      MouseArea { anchors.fill: parent; acceptedButtons: Qt.BackButton | Qt.ForwardButton }`,
    );
    await scene.app.click("Create", { expect: "created", ...NOW });
  });

  test("each text of a card is found, and a button with no room is hidden", async () => {
    await using scene = await show(
      major,
      `Rectangle { width: 200; height: 60; Column { Label { text: "Dentist" } Label { text: "14:30" } } TapHandler { onTapped: out.text = "opened" } }
      Button { x: 250; width: -4; text: "Cancel" }`,
    );
    await expect.soft(scene.app.expect("Dentist", { state: "gone", ...NOW })).rejects.toMatchObject({ code: "expectation_failed" });
    await expect.soft(scene.app.expect('button "Cancel"', NOW)).rejects.toMatchObject({ code: "expectation_failed" });
    await scene.app.expect('~"Dentist"', { count: 1, ...NOW });
    await scene.app.click("Dentist", { expect: "opened", ...NOW });
  });

  test("a wheel's choice reaches an app that takes it when the wheel comes to rest", async () => {
    await using scene = await show(
      major,
      `PathView { id: hours; width: 99; height: 90; model: 24; currentIndex: 15; pathItemCount: 3
        preferredHighlightBegin: 0.5; preferredHighlightEnd: 0.5; path: Path { startX: 50; PathLine { x: 50; y: 90 } }
        delegate: Label { text: String(index).padStart(2, "0") } onMovementEnded: out.text = "hour " + currentIndex }
      Tumbler { x: 200; model: 60; onMovingChanged: if (!moving) out.text = "minute " + currentIndex }`,
    );
    for (const [target, value, text] of [
      ["id=hours", "16", "hour 16"],
      ["combobox", "20", "minute 20"],
      ["id=hours", "07", "hour 7"],
    ])
      await expect.soft(scene.app.select(target, value, { expect: text, timeout_ms: 1000 })).resolves.toBeDefined();
  });

  test("the other pages of a list that snaps to one page are swiped away", async () => {
    await using scene = await show(
      major,
      `ListView { id: pages; anchors.fill: parent; orientation: ListView.Horizontal; snapMode: ListView.SnapOneItem; model: ["stopwatch", "timer"]
        delegate: Item { width: pages.width; height: pages.height; Button { text: "Start"; onClicked: out.text = modelData + " runs" } } }`,
    );
    await scene.app.click("Start", { expect: "stopwatch runs" });
    await scene.app.swipe("id=pages", "left");
    await scene.app.click("Start", { expect: "timer runs" });
  });

  test("what lies wholly under an opaque page is hidden, and what peeps out or shows through is not", async () => {
    await using scene = await show(
      major,
      `Button { y: 100; text: "Add City" } Label { y: 10; height: 40; text: "Clock" }
      Item { anchors.fill: parent
        Rectangle { id: sheet; y: 30; width: 500; height: 370; Button { text: "Fade"; onClicked: sheet.opacity = 0.5 } } }`,
    );
    await scene.app.expect("Add City", { state: "hidden", ...NOW });
    await scene.app.expect("Clock", NOW);
    await scene.app.click("Fade", { expect: "Add City" });
  });

  test("the only check box of a row goes by the text at its other end", async () => {
    await using scene = await show(
      major,
      `Item { width: 500; height: 40; Label { y: 10; text: "Monday" } CheckBox { x: 450; onToggled: out.text = "on Monday" } }
      Item { y: 40; width: 500; height: 40; Column { y: 10; Label { text: "Tuesday" } Label { text: "Market day" } }
        CheckBox { x: 450; onToggled: out.text = "on Tuesday" } }`,
    );
    for (const day of ["Monday", "Tuesday"]) await scene.app.check(day, { expect: `on ${day}` });
  });
});

test("the label of a row in a Kirigami form names the row's first field", async () => {
  await using scene = await show(
    5,
    `Kirigami.FormLayout { anchors.fill: parent
      RowLayout { Kirigami.FormData.label: "Location:"; TextField { placeholderText: "Optional" } TextField { placeholderText: "Room" } } }`,
    "import org.kde.kirigami 2.19 as Kirigami",
  );
  expect((await scene.app.snapshot()).text).toMatch(/textbox "Location:"[\s\S]*textbox "Room"/);
  expect((await scene.app.fill("Optional", "Oslo")).target.name).toBe("Location:");
});

describe.each([5, 6])("a ListView in Qt Quick %i", (major) => {
  const list = (more, delegate = "") => `ListView { id: list; width: 200; height: 200; model: ["Easy", "Hard"]; ${more}
    delegate: ItemDelegate { width: 200; text: modelData; onClicked: out.text = "opened " + text; ${delegate} } }`;

  test("that never looks at its current item has none selected, and select clicks", async () => {
    await using scene = await show(major, list(""));
    await scene.app.expect("listitem [selected]", { count: 0, ...NOW });
    for (const name of ["Easy", "Hard"]) {
      expect((await scene.app.select(`listitem "${name}"`)).note).toContain("no selection");
      await scene.app.expect({ text: `opened ${name}`, ...NOW });
    }
  });

  test.each([
    ["highlight: Rectangle { color: 'red' }", ""],
    ["", "font.bold: ListView.isCurrentItem"],
    ["", "font.bold: index === list.currentIndex"],
  ])("that shows its first item as current has it selected: %s%s", async (more, delegate) => {
    await using scene = await show(major, list(more, delegate));
    await scene.app.expect('listitem "Easy"', { state: "selected", ...NOW });
    await expect(scene.app.select('listitem "Hard"', undefined, { timeout_ms: 300 })).rejects.toMatchObject({ code: "not_applied" });
  });
});

test("an item with the properties of a header that the desktop's style paints is a column header", async () => {
  await using scene = await show(
    5,
    `Item { width: 99; height: 30; property string elementType: "header"; property string text: "Memory"
      MouseArea { anchors.fill: parent; onClicked: out.text = "sorted" } }`,
  );
  await scene.app.click('columnheader "Memory"', { expect: "sorted", timeout_ms: 3000 });
});

test("a message that is a child of a text field is read, and its placeholder is not", async () => {
  await using scene = await show(
    6,
    `Column { spacing: 40
      TextField { placeholderText: "Mail"; Label { text: "Too short"; anchors.top: parent.bottom } }
      TextArea { width: 200; text: "Hi"; Label { text: "2 of 80"; anchors.top: parent.bottom } } }`,
  );
  for (const text of ["Too short", "2 of 80"]) await expect.soft(scene.app.expect({ text, ...NOW })).resolves.toBeDefined();
  await scene.app.expect("Mail", { count: 1, ...NOW });
  await scene.app.fill("Mail", "ada");
});
