# WORK is an empty folder.
version: 1
name: Pentobi plays a move and takes it back
steps:
  - open: { command: /usr/games/pentobi, env: ['HOME=${WORK}', 'XDG_CONFIG_HOME=${WORK}'] }
  - expect: { target: button "Undo Move", state: disabled }
  - click: button "Play"
  - expect: { target: button "Undo Move", state: enabled, timeout_ms: 30000 }
  - expect: { target: text "0", count: 1 }
  - click: button "Undo Move"
  - expect: { target: button "Undo Move", state: disabled }
  - expect: { target: text "0", count: 2 }
