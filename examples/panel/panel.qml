import QtQuick 2.15
import QtQuick.Controls 2.15

ApplicationWindow {
  width: 480; height: 320; visible: true; title: "Oven"
  SwipeView {
    id: pages
    anchors.fill: parent
    Pane { Tumbler { id: minutes; model: 60; anchors.centerIn: parent } }
    Pane {
      Column {
        DelayButton { text: "Bake"; delay: 500; onActivated: status.text = "Baking for " + minutes.currentIndex + " minutes" }
        Label { id: status; text: "Off" }
      }
    }
  }
}
