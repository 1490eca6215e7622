version: 1
name: bake
steps:
  # On a board: open: { host: board, command: panel }
  - open: { command: /usr/lib/qt6/bin/qml panel.qml }
  - fill: { target: Heat, value: '180' }
  - select: { target: Minutes, value: '25' }
  - swipe: { target: id=pages, value: left }
  - click: { target: Hold to bake, hold_ms: 1000 }
  - expect: { text: Baking at 180 °C for 25 minutes }
  - screenshot: {}
