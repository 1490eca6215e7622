import QtQuick
import QtQuick.Controls

// TreeView came with Qt 6.3.
Window {
    width: 300
    height: 300
    visible: true

    TreeView {
        anchors.fill: parent
        Accessible.name: "Files"
        model: files
        delegate: TreeViewDelegate {}
    }
}
