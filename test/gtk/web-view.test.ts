import { expect, test } from "vitest";
import { Palpa } from "../../src/index.ts";
import { PATIENT } from "../support/java-fixtures.ts";
import { serve, TRAP_PAGE } from "../support/site.ts";

const inWebView = (url) => ({ command: `/usr/bin/python3 test/gtk/web-view.py ${url}`, driver: "atspi" });

test("the page in a WebKitGTK view is part of the tree", async () => {
  const site = await serve({
    "/": `<meta charset="utf-8"><label>Card <input id="card"></label><label><input type="checkbox"> Remember</label><div style="height:900px"></div>
      <button onclick="out.textContent = event.isTrusted + ' ' + card.value">Pay</button><div id="out">Card declined</div>`,
  });
  await using palpa = new Palpa({ settings: PATIENT });
  const app = await palpa.open(inWebView(site.url));
  await app.expect({ text: "Card declined" });
  await expect(app.expect({ text: "Card declined", not: true, timeout_ms: 0 })).rejects.toMatchObject({ code: "expectation_failed" });
  await app.fill("document >> Card", "4242");
  await app.check("Remember");
  await app.click("Pay");
  await app.expect({ text: "true 4242" });
});

test("a click in a WebKitGTK view is held back if something comes over its target as the pointer arrives", async () => {
  const site = await serve({ "/": TRAP_PAGE });
  await using palpa = new Palpa({ settings: PATIENT });
  const app = await palpa.open(inWebView(site.url));
  await expect(app.click("Keep")).rejects.toMatchObject({ code: "covered" });
  await app.expect({ text: "Untouched", timeout_ms: 0 });
});
