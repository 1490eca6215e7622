version: 1
name: GTK 4's widget factory
description: The program is in Debian's gtk-4-examples.
steps:
  - open: { command: gtk4-widget-factory }
  - fill: { target: 'textbox [value="entry"] [enabled]', value: Hello }
  - expect: textbox [value="Hello"]
  - fill: { target: "spinbutton [enabled]", value: 73 }
  - check: switch [enabled]
  - select: tab "Beach"
  - select: tab "Page 2"
  - expect: { target: tab "Beach", state: hidden }
