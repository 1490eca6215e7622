version: 1
name: GTK 3's widget factory
description: The program is in Debian's gtk-3-examples.
steps:
  - open: { command: gtk3-widget-factory }
  - fill: { target: 'textbox [value="entry"] [enabled]', value: Hello }
  - expect: textbox [value="Hello"]
  - select: { target: 'combobox [value="Left"]', value: Right }
  - expect: { target: 'combobox [value="Right"]', count: 2 }
  - fill: { target: "spinbutton [enabled]", value: 73 }
  - fill: { target: "slider [enabled] [nth=1]", value: 20 }
  - click: row ~"Orville" >> cell "Orville"
  - expect: { target: row ~"Orville", state: selected }
  - check: radio "Page 2"
  - expect: { target: row ~"Orville", state: hidden }
