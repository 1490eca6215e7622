version: 1
name: SwingSet2's table, tree and option pane
description: Swing over AT-SPI, with nothing put into the JVM. The jar is in Debian's openjdk-17-demo.
variables: { SWINGSET: /usr/lib/jvm/default-java/demo/jfc/SwingSet2/SwingSet2.jar }
steps:
  - open: { command: 'java -jar "${SWINGSET}"' }
  - click: { target: button "JTable demo", timeout_ms: 60000 }
  - click: row ~"Lara Bunni" >> cell "Bunni"
  - expect: { target: row ~"Lara Bunni", state: selected }
  - fill: { target: row ~"Lara Bunni" >> cell "Bunni", value: Croft }
  - expect: row ~"Lara Croft"
  - click: { target: button "JTree demo", timeout_ms: 60000 }
  - select: { target: tree, value: Classical > Beethoven > Symphonies }
  - expect: { target: treeitem "Symphonies", state: selected }
  - click: button "JOptionPane Demo"
  - click: button "Show Input Dialog"
  - fill: { target: dialog >> textbox, value: Metropolis }
  - click: dialog >> button "OK"
  - expect: { target: dialog, text: That was a pretty good movie! }
  - accept: {}
  - expect: { target: dialog, state: gone }
