# WORK is a folder with a copy of shop_de.xlf.
version: 1
name: Qt Linguist translates a string
steps:
  - open: { command: /usr/lib/qt6/bin/linguist shop_de.xlf, cwd: '${WORK}', env: ['XDG_CONFIG_HOME=${WORK}'] }
  - click: cell "Pay now"
  - fill: { target: 'textbox ~"Translation to"', value: Jetzt bezahlen }
  - click: button "Done"
  - expect: row ~"Shop" >> cell "1/2"
  - select: { value: File > Save }
  - open: { command: grep -A1 "Pay now" shop_de.xlf, cwd: '${WORK}', driver: terminal }
  - expect: { text: Jetzt bezahlen, exit_code: 0 }
