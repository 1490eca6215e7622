import QtQuick 2.15
import QtQuick.Controls 2.15
import QtQuick.Layouts 1.15

Column {
    id: more
    property int taps: 0
    function add(a, b) { return a + b }

    width: 400
    height: 400
    spacing: 8

    Label { id: outcome; text: "Taps: " + more.taps }
    Rectangle {
        id: tile
        width: 100
        height: 30
        color: "gold"
        Text { text: "Tap me" }
        TapHandler { onTapped: more.taps++ }
    }
    TextField { placeholderText: "Search" }
    Button { text: "Throw"; onClicked: missing.call() }
    ListView {
        width: 200
        height: 150
        clip: true
        Accessible.name: "Songs"
        model: 500
        delegate: Item {
            width: 200
            height: 25
            Text { text: "Song " + index }
            MouseArea { anchors.fill: parent; onClicked: outcome.text = "Playing " + index }
        }
    }
}
