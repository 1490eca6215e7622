import QtQuick 2.15
import QtQuick.Controls 2.15
import QtQuick.Layouts 1.15

ApplicationWindow {
    id: window
    title: "Palpa fixture"
    width: 800
    height: 650
    visible: true

    function say(text) { status.text = text }

    Shortcut { sequence: "Ctrl+S"; onActivated: form.saveNote() }

    menuBar: MenuBar {
        Menu {
            title: "&File"
            MenuItem { text: "&New"; onTriggered: say("Menu: New") }
            Menu {
                title: "&Export"
                MenuItem { text: "PDF"; onTriggered: say("Menu: PDF") }
                MenuItem { text: "Image"; enabled: false }
            }
            MenuItem { text: "&Quit"; onTriggered: Qt.exit(0) }
        }
    }

    header: TabBar {
        id: tabs
        Repeater {
            model: ["Form", "Table", "Tree", "Trouble", "More"]
            TabButton { text: modelData }
        }
    }

    footer: Label { id: status; text: "Ready"; padding: 4 }

    StackLayout {
        anchors { fill: parent; margins: 8 }
        currentIndex: tabs.currentIndex

        FormPage { id: form }
        TableView {
            id: table
            property int chosen: -1
            Accessible.name: "Orders"
            clip: true
            model: orders
            delegate: Rectangle {
                readonly property bool highlighted: row === table.chosen
                implicitWidth: 160
                implicitHeight: 24
                color: highlighted ? "lightblue" : "white"
                Text { text: display }
                TapHandler {
                    onTapped: {
                        table.chosen = row
                        say("Selected: " + orders.data(orders.index(row, 1)))
                    }
                }
            }
        }
        RowLayout {
            Column {
                Layout.alignment: Qt.AlignTop
                Accessible.role: Accessible.Tree
                Accessible.name: "Files"
                Branch { id: documents; text: "Documents"; hasChildren: true }
                Branch { id: letters; text: "Letters"; hasChildren: true; x: 16; visible: documents.expanded }
                Branch { text: "To Ada"; x: 32; visible: letters.visible && letters.expanded }
                Branch { text: "Pictures" }
            }
            ListView {
                Layout.fillWidth: true
                Layout.fillHeight: true
                Accessible.name: "Fruit"
                model: ["Apple", "Banana", "Cherry"]
                delegate: ItemDelegate {
                    text: modelData
                    onClicked: { ListView.view.currentIndex = index; say("Fruit: " + text) }
                }
            }
        }
        TroublePage {}
        MorePage {}
    }
}
