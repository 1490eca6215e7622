import { expect, test } from "vitest";
import { Palpa } from "../../../src/index.ts";
import { VIEW_ENV } from "../../qt/web-view.ts";
import { PATIENT } from "../../support/java-fixtures.ts";
import { serve } from "../../support/site.ts";

const orders: string[] = [];
const site = await serve({
  "/": `<form action="/order"><label>Item <input name="item"></label><label><input type="checkbox" name="gift"> Gift</label><button>Order</button></form>`,
  "/order": (request, response) =>
    response.writeHead(200, { "content-type": "text/html" }).end(`<h1>Order ${orders.push(request.url)}</h1>`),
});

test("a form is sent from a page in Falkon", async () => {
  await using palpa = new Palpa({ settings: PATIENT });
  const app = await palpa.open({ command: `falkon --no-extensions --no-remote ${site.url}`, home: "fresh", env: VIEW_ENV });
  await app.fill("Item", "Lamp");
  await app.check("Gift");
  await app.click('button "Order"', { expect: 'heading "Order 1"' });
  expect(orders).toEqual(["/order?item=Lamp&gift=on"]);
  await app.click('button "Back"');
  await app.expect("Item");
});

test("the menus of Neverball, which draws with SDL and OpenGL, are worked by their text", async () => {
  await using palpa = new Palpa({ settings: { ...PATIENT, timeout_ms: 40_000 } });
  const app = await palpa.open({
    command: "/usr/games/neverball",
    driver: "desktop",
    display: "private",
    home: "fresh",
    env: ["SDL_AUDIODRIVER=dummy"],
  });
  await app.click('ocr="Options"');
  await app.expect('ocr~"Graphics"');
});
