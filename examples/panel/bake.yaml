version: 1
name: bake
steps:
  # On a board: open: { host: board, command: panel }
  - open: { command: /usr/lib/qt6/bin/qml panel.qml }
  - select: { target: id=minutes, value: '25' }
  - swipe: { target: id=pages, value: left }
  - click: { target: Bake, hold_ms: 1000 }
  - expect: { text: Baking for 25 minutes }
