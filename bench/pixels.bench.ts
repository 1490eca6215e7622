// Text in pixels on real programs, whose trees give the true labels and their places; and an action in a web view.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { type AppHandle, Palpa } from "../dist/index.js";
import { centreOf, type Rect } from "../src/core/model/node.ts";
import { contains } from "../src/core/model/rectangles.ts";
import { foldName } from "../src/core/text/names.ts";
import { inWidgets } from "../test/qt/web-view.ts";
import { atLeast, atMost, compare, inTurns, median, timed } from "./measure.ts";

const work = mkdtempSync(join(tmpdir(), "pixels-"));
// Else it opens its help over its window.
mkdirSync(join(work, "jedit"));
writeFileSync(join(work, "jedit", "properties"), "firstTime=false\ntip.show=false\n");
const PROGRAMS = [
  "featherpad -s",
  "/usr/lib/qt6/bin/linguist",
  "/usr/games/pentobi",
  "gtk3-demo",

  "keepassxc",
  `jedit -noserver -nosplash -norestore -settings=${work}/jedit`,
];
const WITH_TEXT = ["menuitem", "tab", "checkbox", "radio", "columnheader", "text", "button"];

interface Label {
  name: string;
  bounds: Rect;
}

/** A button or a box that is about square draws an icon, and not its name. */
async function labelsOf(app: AppHandle): Promise<Label[]> {
  const found = await Promise.all(WITH_TEXT.map((role) => app.find(role, { limit: 100 })));
  return found
    .flatMap(({ matches }) => matches)
    .flatMap(({ name, bounds, states, role }) => {
      const isDrawn =
        bounds && !states.includes("offscreen") && /^[\p{L}\d][\p{L}\d .:&…-]+$/u.test(name) && bounds.width > name.length * 4;
      return isDrawn && (role === "text" || role === "menuitem" || bounds.width > 1.6 * bounds.height)
        ? name.split(/ {2,}/).map((part) => ({ name: part, bounds }))
        : [];
    });
}

await using palpa = new Palpa({ settings: { open_timeout_ms: 60_000, timeout_ms: 20_000 } });
let [labels, found, misplaced] = [0, 0, 0];
const [looks, repeats, plain]: [number[], number[], number[]] = [[], [], []];
for (const command of PROGRAMS) {
  const app = await palpa.open({ command, home: "fresh", display: "private" });
  await app.window({ action: "resize", value: "1280x760" });
  const path = join(work, `${looks.length}.png`);
  await app.screenshot({ path });
  plain.push(await timed(() => execFileSync("tesseract", [path, "stdout", "--psm", "11"], { stdio: "ignore" })));
  looks.push(await timed(() => app.read({ what: "ocr" })));
  repeats.push(await timed(() => app.read({ what: "ocr" })));
  const all = await labelsOf(app);
  for (const { name, bounds } of all) {
    const places = (await app.find(`ocr=${JSON.stringify(name)}`, { limit: 50 })).matches.flatMap((match) =>
      match.bounds ? centreOf(match.bounds) : [],
    );
    const isFound = places.some((point) => contains(bounds, point));
    const owners = places.map((point) => all.filter((each) => contains(each.bounds, point)));
    if (!isFound) console.error(`${command.split(" ")[0]}: ${name} was not found`);
    labels++;
    found += Number(isFound);
    misplaced += owners.filter((each) => each.length > 0 && !each.some((owner) => foldName(owner.name).includes(foldName(name)))).length;
  }
  await app.close();
}
atLeast(`Labels found by \`ocr=\`, of ${labels}`, (100 * found) / labels, 95, "%");
atMost("Matches that lie on another control", misplaced, 0, "matches");
compare("Read a window's pixels", median(looks), "`tesseract`", median(plain), 1.5);
compare("Read them again, unchanged", median(repeats), "the first look", median(looks), 0.1);

const page = resolve("test/apps/web/index.html");
const [inView, inBrowser] = [await palpa.open(inWidgets(6, page)), await palpa.open({ url: page })];
let round = 0;
const act = (app: AppHandle) => async (): Promise<void> => {
  await app.fill("Name", `Ada ${round++}`);
  await app.click("Save");
};
const times = await inTurns(31, { view: act(inView), browser: act(inBrowser) });
compare("Fill and click in a Qt 6 web view", times.view, "the same page in Chromium", times.browser, 2);
rmSync(work, { recursive: true });
