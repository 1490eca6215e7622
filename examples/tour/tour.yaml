# WORK is an empty folder, and TOUR is this one. scripts/demo sets both.
version: 1
name: One order, four toolkits
description: The last order is placed in a shop with a planted fault, so that the report has a failure to explain.
variables: { PORT: 8765, SHOP_PASSWORD: open sesame }
steps:
  - include: { file: _order.yaml, variables: { DEFECT: none } }

  - open: { command: featherpad -s order.txt, as: editor, cwd: "${WORK}", env: ["XDG_CONFIG_HOME=${WORK}"] }
  - expect: { text: "Ada Lovelace: Teapot" }
  - press: Control+End
  - type: ", gift-wrapped"
  - press: Control+S
  - expect: tab "order.txt"

  - open: { command: 'java "${TOUR}/Dispatch.java"', as: dispatch, cwd: "${WORK}" }
  - expect: { text: "Ada Lovelace: Teapot, gift-wrapped" }
  - select: { target: Carrier, value: Bicycle }
  - click: Print label

  - open: { command: sh, cwd: "${WORK}" }
  - submit: cat label.txt
  - expect: { text: "Ada Lovelace: Teapot, gift-wrapped by Bicycle", exit_code: 0 }

  - include: { file: _order.yaml, variables: { DEFECT: throws } }
