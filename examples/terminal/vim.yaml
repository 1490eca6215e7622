version: 1
name: A file is edited and saved in vim
variables: { WORK: /tmp }
cwd: ${WORK}
setup:
  - open: { command: rm -f palpa-note.txt, as: clean }
  - expect: { exit_code: 0 }
steps:
  - open: { command: vim --clean -n palpa-note.txt, driver: terminal }
  - expect: { text: '[New]' }
  - type: iGreen tea, 緑茶
  - expect: { text: -- INSERT -- }
  - press: Escape
  - submit: ':s/Green/Black/ | wq'
  - expect: { exit_code: 0 }
  - open: { command: cat palpa-note.txt }
  - expect: { text: 'Black tea, 緑茶', exit_code: 0 }
