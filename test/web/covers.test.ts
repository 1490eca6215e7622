// What lies under something else. Each verdict is checked against the page's own pixels.
import { expect, test } from "vitest";
import { BRIEFLY, browsing } from "./browsing.ts";

const { show, reply } = await browsing();

const TEXT = '<p id="it">Saved</p>';
/** `goto` waits for a page that shows nothing at all. */
const NOTICE = '<small popover="manual" id="notice" style="margin:0 0 0 auto">Loading</small><script>notice.showPopover()</script>';
const FAR = '<div style="height:3000px"></div>';
const box = (style = "", inside = "") => `<div style="position:fixed;inset:0;background:#eee;${style}">${inside}</div>`;
const picture = (fill, style = "") =>
  `<img style="position:absolute;top:0;width:100%;height:100%;${style}" src='data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8" preserveAspectRatio="none" viewBox="0 0 8 8"><rect width="8" height="8" fill="${fill}"/></svg>'>`;
const sheet = (inside) => `<section style="position:absolute;inset:0;overflow:auto;background:white">${inside}</section>`;

const slides = (style, first, second) =>
  `<div style="display:flex;width:300px"><div class="slide" style="flex:0 0 100%;position:relative">${first}</div>
    <div class="slide" style="flex:0 0 100%;transform:translateX(-100%);${style}">${second}</div></div>`;

/** Whether the page looks different without the text, once that is scrolled to. */
async function isDrawn(app) {
  await app.invoke({ script: "it.scrollIntoView({ block: 'center' })" });
  const before = await app.screenshot();
  await app.invoke({ script: "it.style.color = 'transparent'" });
  return (await app.screenshot()).data !== before.data;
}

test.each([
  ["under a splash screen", TEXT + box()],
  ["under a gradient", TEXT + box("background:linear-gradient(navy, teal)")],
  ["under a picture", TEXT + box("background:none", picture("teal"))],
  ["on a slide under the picture of the next", slides("", TEXT, picture("teal"))],
  ["under one that comes first", box("z-index:1") + TEXT],
  ["far down under one", FAR + TEXT + box()],
  ["in a positioned card under one", `<main><div style="position:relative;z-index:5">${TEXT}</div></main>${box("z-index:9")}`],
  [
    "in a low layer, whatever its own z-index",
    `<div style="transform:scale(1)"><div style="position:relative;z-index:99">${TEXT}</div></div>${box()}`,
  ],
  ["under the opaque child of a clear box", TEXT + box("background:none", '<div style="height:100%;background:white"></div>')],
  ["on a page that another was laid over", `<div style="position:relative;height:90vh">${sheet(FAR + TEXT)}${sheet("Next")}</div>`],
  [
    "behind a modal dialog that fills the window",
    `${TEXT}<dialog id="d" style="width:100vw;height:100vh;max-width:none;max-height:none;box-sizing:border-box">Loading</dialog><script>d.showModal()</script>`,
  ],
  ["on a slide that the next has faded in over", slides("background:white", TEXT, "Next")],
  ["under one in a shadow tree", `${TEXT}<div><template shadowrootmode="open">${box()}</template></div>`],
  ["in a shadow tree under one", `<div id="it"><template shadowrootmode="open"><p>Saved</p></template></div>${box()}`],
  [
    "in a positioned card under a later one in a shadow tree",
    `<div style="position:relative">${TEXT}</div><div><template shadowrootmode="open">${box()}</template></div>`,
  ],
  ["under a box that the page has kept the pointer for", `<body style="pointer-events:none">${TEXT}${box("pointer-events:auto")}`],
])("what is %s is hidden, and in no snapshot or text", async (_, body) => {
  const app = await show(body + NOTICE);
  await app.expect("Saved", { state: "hidden", ...BRIEFLY });
  await app.expect({ text: "Saved", not: true, ...BRIEFLY });
  await expect(app.expect("Saved", { state: "gone", ...BRIEFLY })).rejects.toMatchObject({ code: "expectation_failed" });
  await expect(app.expect("Saved", BRIEFLY)).rejects.toThrow("wholly under something else");
  expect((await app.snapshot()).text).not.toContain("Saved");
  expect(await isDrawn(app)).toBe(false);
});

test.each([
  ["behind a veil", TEXT + box("background:#0008")],
  ["behind a gradient that fades out", TEXT + box("background:linear-gradient(transparent, teal)")],
  ["beside a gradient that fills only a part", TEXT + box("background:linear-gradient(navy, teal) bottom / 100% 50% no-repeat")],
  ["behind a box that colours only its letters", TEXT + box("background:teal;background-clip:text")],
  ["behind a picture that is see-through", TEXT + box("background:none", picture("rgba(0,0,0,.3)"))],
  ["beside a picture that keeps its shape", TEXT + box("background:none", picture("teal", "object-fit:contain"))],
  ["on a slide under a picture that has faded out", slides("", TEXT, picture("teal", "opacity:.2"))],
  ["behind a faded box", TEXT + box("opacity:.5")],
  ["on a slide under a clear one", slides("", TEXT, "Next")],
  ["on the upper slide", slides("background:white", "Last", TEXT)],
  ["on the box", box("", TEXT)],
  ["over a background", box("z-index:-1") + FAR + TEXT],
  ["far down in a layer over a background", `${box()}<main><div style="position:relative">${FAR}${TEXT}</div></main>`],
  ["a flex item over a background", `${box()}<main style="display:flex"><div style="z-index:1">${TEXT}</div></main>`],
  [
    "a notice that lets the pointer through",
    `<main><div style="position:fixed;top:0;z-index:2;pointer-events:none">${TEXT}</div>&nbsp;</main>${box("z-index:1")}`,
  ],
  ["a popover", `<div id="pop" popover>${TEXT}</div>${box("z-index:9999")}<script>pop.showPopover()</script>`],
  [
    "in a card after one in a shadow tree",
    `<div><template shadowrootmode="open">${box()}</template></div><div style="position:relative">${TEXT}</div>`,
  ],
  ["beside the box", TEXT + box("left:200px")],
  [
    "under a box that it can be scrolled out from",
    `<div style="height:300px"></div>${TEXT}${FAR}${box("top:55%;bottom:0")}${box("height:1px")}`,
  ],
])("what is %s is visible", async (_, body) => {
  const app = await show(body);
  await app.expect("Saved", BRIEFLY);
  await app.expect({ text: "Saved", ...BRIEFLY });
  if (body.includes("<main")) await app.expect("main", BRIEFLY);
  expect((await app.snapshot()).text).toContain("Saved");
  expect(await isDrawn(app)).toBe(true);
});

test("bare text and a frame are covered too", async () => {
  const app = await show(`Welcome<iframe srcdoc="<p>Saved"></iframe>${box("", "Loading")}`);
  for (const text of ["Welcome", "Saved"]) {
    await app.expect(text, { state: "hidden", ...BRIEFLY });
    await app.expect({ text, not: true, ...BRIEFLY });
  }
});

test("an action names the cover, takes the twin on top, and tells what came to light", async () => {
  const back = `<button onclick="this.parentNode.remove()">Back</button>`;
  const app = await show(
    sheet(`<h1>Orders</h1><button>Back</button><button>Pay</button>`) + sheet(back).replace("<section", '<section id="details"'),
  );
  await expect(app.click("Pay")).rejects.toMatchObject({ code: "covered", message: expect.stringContaining("details") });
  expect(await reply("click", "Back")).toContain('heading "Orders"');
});

test("a secret under a cover is still masked in a picture of the whole page", async () => {
  const app = await show(
    `${FAR}<input aria-label="Token"><button onclick="splash.hidden = false">Lock</button>${box().replace("<div", "<div id=splash hidden")}`,
  );
  await app.fill("Token", "s3cret-token", { secret: true });
  await app.click("Lock");
  expect((await app.screenshot({ whole: true })).masked).toBe(true);
});

test.each([
  ["a button", '<button id="it">Save</button>'],
  ["a text", '<p id="it">Save</p>'],
])("%s is clicked on a page that turns the pointer off while it scrolls", async (_, target) => {
  const app = await show(`${FAR}${target}${FAR}<script>
    let until;
    const tick = () => (performance.now() < until ? requestAnimationFrame(tick) : (document.body.style.pointerEvents = ""));
    onscroll = () => { document.body.style.pointerEvents = "none"; until = performance.now() + 400; tick() };
    onclick = ({ target }) => target === it && say("Hit")</script>`);
  await app.click("Save", { expect: "Hit", timeout_ms: 3000 });
});
