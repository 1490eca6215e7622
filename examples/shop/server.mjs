// A small shop to try palpa on: node server.mjs [PORT]. Any user logs in with the password "open sesame".
// DEFECT plants one fault: renamed, overlay, throws, server-error, wrong-total, drops-input or disabled.
// ORDERS names a file that gets the order.
import { appendFileSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

const defect = process.env.DEFECT ?? "";
const page = readFileSync(new URL("shop.html", import.meta.url), "utf8").replace("<body>", `<body data-defect="${defect}">`);
const PRICES = { Kettle: 30, Teapot: 18, Cup: 4 };

async function answer(request) {
  if (request.url === "/api/login") return (await json(request)).password === "open sesame" ? [200, PRICES] : [401, {}];
  if (defect === "server-error") return [500, {}];
  const { items, name } = await json(request);
  const total = items.reduce((sum, item) => sum + PRICES[item], defect === "wrong-total" ? 1 : 0);
  if (process.env.ORDERS) appendFileSync(process.env.ORDERS, `${name}: ${items.join(", ")}`);
  return [200, { receipt: `Thank you, ${name}. Your order comes to ${total} euros.` }];
}

const server = createServer(async (request, response) => {
  if (request.method !== "POST") return response.writeHead(200, { "content-type": "text/html" }).end(page);
  const [status, body] = await answer(request).catch(() => [400, {}]);
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
});
server.listen(Number(process.argv[2] ?? 0), "127.0.0.1", () => console.log(`The shop is at http://127.0.0.1:${server.address().port}/`));
