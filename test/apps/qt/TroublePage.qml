import QtQuick 2.15
import QtQuick.Controls 2.15
import QtQuick.Layouts 1.15

Column {
    spacing: 8
    Row {
        Button { id: opener; text: "Open Ada"; onClicked: say("Opened: " + text.slice(5)) }
        Button { text: "Reuse"; onClicked: opener.text = "Open Bo" }
        Loader { id: temporary; sourceComponent: Button { text: "Temporary"; onClicked: say("Wrong") } }
        Button { text: "Remove"; onClicked: temporary.active = false }
    }
    Row {
        Loader { id: twin; sourceComponent: Button { text: "Twin"; onClicked: say("Twin clicked") } }
        Button { text: "Rebuild"; onClicked: { twin.active = false; twin.active = true } }
        Button { text: "Later"; onClicked: delay.start() }
        Button { id: arrived; text: "Arrived"; visible: false; onClicked: say("Arrived clicked") }
        Timer { id: delay; interval: 300; onTriggered: arrived.visible = true }
    }
    Row {
        Button { text: "Busy"; onClicked: { system.work(); say("Busy done") } }
        Button { text: "Freeze"; onClicked: system.freeze() }
        Button { text: "Crash"; onClicked: system.fail() }
        Button { text: "Complain"; onClicked: console.warn("fixture complaint") }
    }
    Item {
        width: 120
        height: 40
        Button { anchors.fill: parent; text: "Covered"; onClicked: say("Wrong") }
        Rectangle { anchors.fill: parent; Text { text: "Overlay" } }
    }
    Rectangle {
        width: 200
        height: 100
        color: "darkcyan"
        Accessible.name: "Pad"
        MouseArea {
            anchors.fill: parent
            acceptedButtons: Qt.LeftButton | Qt.RightButton
            onClicked: function (mouse) {
                say(mouse.button === Qt.RightButton ? "Pad: right" : "Pad: click at " + Math.round(mouse.x) + "," + Math.round(mouse.y))
            }
            onDoubleClicked: say("Pad: double")
        }
    }
    Flickable {
        width: 300
        height: 150
        contentHeight: 2000
        clip: true
        Button { y: 1950; text: "Far"; onClicked: say("Far clicked") }
    }
}
