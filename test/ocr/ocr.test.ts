import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { project } from "../support/clients.ts";
import { browsing } from "../web/browsing.ts";

const { show } = await browsing();

const CANVAS = `<canvas id="chart" width="500" height="220"></canvas><p id="out"></p><script>
  const pen = chart.getContext("2d");
  let labels = [["Save", 20, 30], ["Save all files", 200, 30], ["Total 1050", 20, 130], ["Open", 200, 130], ["Open", 350, 190]];
  function draw() {
    const fade = pen.createLinearGradient(0, 0, 500, 0);
    fade.addColorStop(0, "#123"); fade.addColorStop(1, "#468");
    pen.fillStyle = fade; pen.fillRect(0, 100, 500, 120);
    pen.fillStyle = "#eee"; pen.fillRect(0, 0, 500, 100);
    pen.font = "12px sans-serif";
    for (const [text, x, y] of labels) { pen.strokeStyle = pen.fillStyle = y > 100 ? "white" : "black"; pen.fillText(text, x, y); pen.strokeRect(x - 8.5, y - 17.5, 100, 26) }
  }
  chart.onclick = ({ offsetX, offsetY }) => {
    const hit = labels.find(([, x, y]) => offsetX > x && offsetX < x + 90 && offsetY > y - 15 && offsetY < y + 5);
    out.textContent = String(hit); labels = labels.filter((each) => each !== hit); draw();
  };
  draw()</script>`;

test("text on a canvas is found, light on dark too, and clicked where it is", async () => {
  const app = await show(CANVAS);
  expect((await app.read("id=chart", { what: "ocr" })).text).toMatch(/^"Total 1050" at 2\d,12\d \d+×\d+$/m);
  await expect(app.click('id=chart >> ocr="Open"')).rejects.toMatchObject({ code: "ambiguous" });
  await expect(app.click('id=chart >> ocr="Total 1O50"', { timeout_ms: 0 })).rejects.toThrow(/not found: read "Total 1050"/);
  expect((await app.find('id=chart >> ocr~"ope"')).total).toBe(2);
  await app.click('id=chart >> ocr="Save"');
  await app.expect("id=out", { text: "Save,20,30" });
  await app.click('id=chart >> ocr="Open" [nth=2]');
  await app.expect("id=out", { text: "Open,350,190" });
});

test("large text is found over a background that moves", async () => {
  const app =
    await show(`<canvas id="game" width="500" height="220" onclick="out.textContent = 'Hit ' + (event.offsetY > 100)"></canvas><p id="out"></p><script>
    const pen = game.getContext("2d");
    setInterval(() => {
      pen.fillStyle = "hsl(" + Date.now() / 20 + " 40% 30%)"; pen.fillRect(0, 0, 500, 220);
      pen.fillStyle = "white"; pen.font = "bold 56px sans-serif"; pen.fillText("Play", 40, 70); pen.fillText("Options", 40, 170);
    }, 50)</script>`);
  await app.click('id=game >> ocr="Options"');
  await app.expect("id=out", { text: "Hit true" });
});

test("text counts as gone only where it was read before", async () => {
  const app = await show(CANVAS);
  await expect(app.expect('id=chart >> ocr="Error"', { not: true })).rejects.toMatchObject({ code: "inconclusive" });
  await expect(app.expect('id=chart >> ocr="Total"', { not: true, timeout_ms: 0 })).rejects.toMatchObject({ code: "expectation_failed" });
  await app.click('id=chart >> ocr~"total"');
  await app.expect('id=chart >> ocr="Total"', { not: true });
});

test.each([
  ["a language", { PALPA_OCR_LANGUAGES: "eng+aze_cyrl" }, /lacks the language aze_cyrl.*install tesseract-ocr-aze-cyrl/],
  ["Tesseract", { PATH: "" }, /install tesseract-ocr$/m],
])("where %s is missing, the error gives the command that installs it", async (_, env, message) => {
  const { cli, start } = project({ "chart.html": CANVAS });
  await cli("open", "chart.html");
  const { code, stderr } = await start(["read", "--what", "ocr"], env);
  expect({ code, stderr }).toMatchObject({ code: 2, stderr: expect.stringMatching(/^error missing_dependency/) });
  expect(stderr).toMatch(message);
});

test("a Tk program, which has no tree, is driven by its text and recorded without coordinates", async () => {
  const { mcp, at } = project({
    "palpa/.keep": "",
    "app.py": `import tkinter as tk
root = tk.Tk(); root.title("Counter"); label = tk.Label(root, text="Nothing yet"); label.pack(padx=60, pady=20)
tk.Button(root, text="Add one", command=lambda: label.config(text="Count is 17")).pack(pady=20); 
field = tk.Entry(root, font="Sans 11", insertwidth=0); field.insert(0, "Old name"); field.pack(pady=10)
field.bind("<Return>", lambda _: label.config(text="Hello " + field.get())); root.mainloop()`,
  });
  const { ok } = await mcp();
  await ok("open", { command: "/usr/bin/python3 app.py", driver: "desktop", display: "private" });
  await ok("act", { action: "click", target: 'ocr="Add one"' });
  await ok("expect", { target: 'ocr="Count is 17"' });
  await ok("act", { action: "fill", target: 'ocr="Old name"', value: "Grace" });
  await ok("act", { action: "press", value: "Enter" });
  await ok("expect", { target: 'ocr="Hello Grace"' });
  await ok("scenario", { action: "save", name: "count" });
  expect(readFileSync(at("palpa/count.yaml"), "utf8")).toContain('- click: ocr="Add one"\n');
});

test("a click on text in pixels that changes only pixels is not said to change nothing", async () => {
  const app = await show(CANVAS.replace("out.textContent = String(hit); ", ""));
  expect((await app.click('id=chart >> ocr="Total 1050"')).note).toContain("picture changed");
});
