import QtQuick 2.15
import QtQuick.Controls 2.15
import QtQuick.Layouts 1.15

ItemDelegate {
    property bool hasChildren: false
    property bool expanded: false
    width: 200
    highlighted: activeFocus
    focusPolicy: Qt.StrongFocus
    Accessible.role: Accessible.TreeItem
    onClicked: { expanded = !expanded; say("File: " + text) }
}
