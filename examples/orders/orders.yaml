name: An order reaches dispatch
examples: orders.csv
steps:
  - open: shop.html
  - fill: { target: Item, value: '${ITEM}' }
  - fill: { target: Count, value: '${COUNT}' }
  - click: button "Order"
  - read: { target: id=confirmation, into: ORDER, matches: 'Order (\w+)' }

  - open: { command: /usr/bin/python3 dispatch.py, home: fresh }
  - fill: { target: Order, value: '${ORDER}' }
  - fill: { target: Item, value: '${ITEM}' }
  - click: Export
  - expect: { file: ~/dispatch.csv, text: '${ITEM}' }
  - read: { target: id=status, into: EXPORTED, matches: 'Exported to (.+)' }

  - open: { command: sh }
  - submit: grep ${ORDER} ${EXPORTED}
