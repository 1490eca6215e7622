# WORK is an empty folder.
version: 1
name: FeatherPad saves a Unicode note
steps:
  - open: { command: featherpad -s, as: editor, env: ['XDG_CONFIG_HOME=${WORK}'] }
  - type: Zoë schreibt 日本語 ✓
  - press: Control+S
  - accept: { value: '${WORK}/note.txt' }
  - expect: tab "note.txt"
  - open: { command: cat note.txt, cwd: '${WORK}', driver: terminal }
  - expect: { text: Zoë schreibt 日本語 ✓, exit_code: 0 }
