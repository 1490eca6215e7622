# Starts the shop with the fault DEFECT, and orders from it.
steps:
  - open: { command: "node ../shop/server.mjs ${PORT}", as: server, env: ["DEFECT=${DEFECT}", "ORDERS=${WORK}/order.txt"] }
  - expect: { text: The shop is at }
  - open: { url: "127.0.0.1:${PORT}", as: shop, viewport: 760x560 }
  - fill: { target: User, value: ada }
  - submit: { target: Password, value: "${SHOP_PASSWORD}" }
  - click: row ~"Teapot" >> button "Add"
  - fill: { target: Deliver to, value: Ada Lovelace }
  - click: button "Place order"
  - expect: { target: id=message, text: Your order comes to 18 euros }
