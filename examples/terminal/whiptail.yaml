version: 1
name: A whiptail form is filled in
steps:
  - open: { command: sh form.sh }
  - expect: Your name?
  - submit: Ada
  - expect: Which extras?
  - press: ArrowDown
  - press: Space
  - expect: { text: '[*] lemon' }
  - press: Enter
  - expect: { text: Ada takes lemon, exit_code: 0 }
