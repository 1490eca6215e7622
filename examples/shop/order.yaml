version: 1
name: An order is placed
tags: [shop]
variables: { SHOP_PASSWORD: open sesame }
steps:
  - open: /
  - fill: { target: User, value: ada }
  - fill: { target: Password, value: "${SHOP_PASSWORD}" }
  - click: button "Sign in"
  - click: row ~"Kettle" >> button "Add"
  - click: row ~"Cup" >> button "Add"
  - fill: { target: Deliver to, value: Ada Lovelace }
  - click: button "Place order"
  - expect: { target: id=message, text: "Thank you, Ada Lovelace. Your order comes to 34 euros." }
