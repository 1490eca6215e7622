// random-clicker.ts APP SEED SECONDS does one of the things on the screen after another, starts the app again when it ends,
// and prints the planted faults that it has met. It presses anything, so the benchmark runs it in explore's sandbox.
import fc from "fast-check";
import { type AppHandle, Palpa } from "../dist/index.js";
import { plantedApps } from "./planted-apps.ts";

const TEXTS = ["", "Ada", "42", "-1", "ada@example.com", "x".repeat(300), "日本語", "0"];
const NUMBERS = ["0", "1", "3", "10", "42"];
const CONTROLS = /^ *(button|tab|checkbox|radio|link|menuitem\w*|textbox|searchbox|spinbutton|combobox) .*?(@e\d+)(?!.*disabled)/gm;

const [name = "", seed, seconds] = process.argv.slice(2);
using planted = await plantedApps();
const { opening } = planted.apps[name] ?? {};
await using palpa = new Palpa({ settings: { timeout_ms: 400 } });
const numbers = fc.sample(fc.nat(1e6), { seed: Number(seed), numRuns: 100_000, unbiased: true });
const any = <T>(all: T[]): T => all[(numbers.pop() ?? 0) % all.length] as T;

async function actOnce(app: AppHandle): Promise<unknown> {
  const { text } = await app.snapshot();
  const [, role, ref = ""] = any([...text.matchAll(CONTROLS), []]);
  if (!role) return app.press("Escape");
  if (role === "combobox") return app.select(ref, any([...(await app.find(`${ref} >> option`, { hidden: true }))]).name);
  return /box$|spin/.test(role) && role !== "checkbox" ? app.fill(ref, any(role === "spinbutton" ? NUMBERS : TEXTS)) : app.click(ref);
}

const met = new Set<string>();
let actions = 0;
for (const deadline = Date.now() + Number(seconds) * 1000; Date.now() < deadline; ) {
  const app = await palpa.open(opening?.command ? { ...opening, display: "private", home: "fresh" } : { ...opening });
  for (let isOver = false; !isOver && Date.now() < deadline; ) {
    const said = await actOnce(app).then(
      (result) => {
        actions++;
        return JSON.stringify(result);
      },
      (error: unknown) => {
        isOver = ["app_gone", "app_hung"].includes(Reflect.get(Object(error), "code"));
        return String(error);
      },
    );
    for (const fault of said.match(/planted \w+/g) ?? []) met.add(fault);
  }
  await app.close();
}
console.log(`${actions} actions: ${[...met]}`);
