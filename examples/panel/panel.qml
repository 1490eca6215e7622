import QtQuick 2.15
import QtQuick.Controls 2.15

ApplicationWindow {
  width: 480; height: 320; visible: true; title: "Oven"
  property real temperature: 20

  Timer { interval: 100; running: bake.checked; repeat: true; onTriggered: temperature += (heat.value - temperature) / 300 }

  header: Label { padding: 8; font.pixelSize: 20; text: "Inside: " + temperature.toFixed(1) + " °C" }
  footer: PageIndicator { count: pages.count; currentIndex: pages.currentIndex; leftPadding: 220 }

  SwipeView {
    id: pages
    anchors.fill: parent
    Pane {
      Row {
        anchors.centerIn: parent
        spacing: 60
        Column {
          Label { text: "Heat" }
          Dial { id: heat; from: 50; to: 250; stepSize: 10; value: 100; width: 160; height: 160 }
          Label { text: heat.value + " °C" }
        }
        Column {
          Label { text: "Minutes" }
          Tumbler { id: minutes; model: 60; height: 180 }
        }
      }
    }
    Pane {
      Column {
        anchors.centerIn: parent
        spacing: 12
        DelayButton { id: bake; text: "Hold to bake"; delay: 500; width: 240; height: 60 }
        Label { text: bake.checked ? "Baking at " + heat.value + " °C for " + minutes.currentIndex + " minutes" : "Off" }
      }
    }
  }
}
