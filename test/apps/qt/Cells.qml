import QtQuick 2.15
import QtQuick.Controls 2.15

ApplicationWindow {
    width: 400
    height: 250
    visible: true

    footer: Label { id: outcome; text: "Ready" }

    TableView {
        width: 400
        height: 100
        clip: true
        model: orders
        delegate: Button {
            text: model.display
            onClicked: outcome.text = "Pressed " + row + "," + column
        }
    }
    ListView {
        y: 100
        width: 400
        height: 100
        Accessible.name: "Extras"
        model: ["Salt", "Lime"]
        delegate: CheckDelegate { text: modelData }
    }
}
