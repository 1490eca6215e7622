version: 1
name: jEdit saves what was written
description: Only the agent sees jEdit's own text area. WORK is a folder for the note and for jEdit's settings.
variables: { WORK: /tmp }
setup:
  - open: { command: 'touch "${WORK}/note.txt"', driver: terminal }
  - expect: { exit_code: 0 }
steps:
  - open:
      command: jedit -noserver -nosplash -norestore "-settings=${WORK}/jedit-settings" "${WORK}/note.txt"
      inject: true
  - fill: { target: class=*JEditTextArea, value: Dear Ada }
  - press: { target: class=*JEditTextArea, value: End }
  - type: ", the engine works."
  - expect: window ~"(modified)"
  - select: { value: File > Save }
  - expect: { target: window ~"(modified)", state: gone }
  - open: { command: 'cat "${WORK}/note.txt"', driver: terminal }
  - expect: { text: "Dear Ada, the engine works.", exit_code: 0 }
