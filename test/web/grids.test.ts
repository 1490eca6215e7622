// Data grids, which draw pinned columns apart from the others, and render only the columns in view.
import { expect, test } from "vitest";
import { browsing } from "./browsing.ts";

const { show } = await browsing();
const NOW = { timeout_ms: 0 };
const FAILED = { code: "expectation_failed" };
const UNSETTLED = { code: "inconclusive" };

/** Row 1 has the headers. The cells of a row are in the reverse of their order. */
const grid = (columns: number) =>
  show(`<style>[role=row] { position: relative; height: 24px } [role=row] > * { position: absolute; width: 100px }</style>
  <div role="grid" aria-colcount="${columns}" style="display:flex;width:500px"><div id="pinned" style="flex:none;width:100px"></div>
    <div id="port" style="overflow-x:auto" onscroll="draw()"><div id="rest" style="width:${(columns - 1) * 100}px"></div></div>
    <div hidden>${'<div role="row"></div>'.repeat(9)}</div></div>
  <script>
    const text = (r, c) => (r == 1 ? "H" + c : c == 1 ? "run-" + r : "r" + r + "c" + c + ".");
    const cell = (r, c) => \`<div role="\${r == 1 ? "columnheader" : "gridcell"}" aria-colindex="\${c}" style="left:\${Math.max(0, c - 2) * 100}px">\${text(r, c)}</div>\`;
    pinned.innerHTML = rest.innerHTML = [1, 2, 3].map((r) => \`<div role="row" aria-rowindex="\${r}">\${cell(r, 1)}</div>\`).join("");
    function draw() {
      const shown = [4, 3, 2, 1, 0].map((n) => n + 2 + Math.floor(port.scrollLeft / 100)).filter((c) => c <= ${columns});
      for (const row of rest.children) row.innerHTML = shown.map((c) => cell(row.ariaRowIndex, c)).join("");
    }
    draw()</script>`);

test("the sections of a row are one row, in the order of its columns", async () => {
  const app = await grid(3);
  expect(await app.read("grid")).toMatchObject({
    headers: ["H1", "H2", "H3"],
    rows: [2, 3].map((r) => [`run-${r}`, `r${r}c2.`, `r${r}c3.`]),
  });
  await app.expect('row ~"run-2" >> cell [column="H3"]', { text: "r2c3.", ...NOW });
  await app.expect('row ~"r3c2."', { text: "run-3", ...NOW });
  await app.expect("row", { count: 3, ...NOW });
  await expect(app.expect('row ~"run-2"', { text: "r2c3.", not: true, ...NOW })).rejects.toMatchObject(FAILED);
  await app.click('row ~"run-3" >> cell "r3c3."');
});

test("columns that are not rendered are scrolled through for a claim of absence", async () => {
  const app = await grid(20);
  await expect(app.expect({ text: "r3c19.", not: true, ...NOW })).rejects.toMatchObject(FAILED);
  await expect(app.expect('row ~"run-2"', { text: "r2c12.", not: true, ...NOW })).rejects.toMatchObject(FAILED);
  await expect(app.expect("r2c20.", { state: "gone", ...NOW })).rejects.toMatchObject(FAILED);
  await app.expect("r4c5.", { state: "gone" });
  await app.expect('row ~"run-"', { count: 2 });
  expect((await app.invoke({ script: "port.scrollLeft" })).value).toBe(0);
  expect((await app.read("grid")).not_seen).toEqual([expect.stringMatching(/columns that are not rendered/)]);
});

test("what scrolling sideways cannot settle is inconclusive", async () => {
  const app = await grid(20);
  await expect(app.expect("cell", { count: 12, ...NOW })).rejects.toMatchObject({ code: "inconclusive" });
  await expect(app.expect('row ~"r2c2." >> cell "r2c20."', { state: "gone", ...NOW })).rejects.toMatchObject({ code: "inconclusive" });
});

test("rows are counted in a grid that renders only the rows and the columns in view", async () => {
  const app = await show(`<style>[role=row], [role=gridcell] { position: absolute; height: 25px; min-width: 100px }</style>
  <div role="grid" aria-colcount="12" aria-rowcount="40"><div id="port" style="width:400px;height:200px;overflow:auto" onscroll="draw()">
    <div id="rows" style="position:relative;width:1200px;height:1000px"></div></div></div>
  <script>
    const from = (first, count, all) => Array.from({ length: count }, (_, n) => first + n).filter((n) => n < all);
    const cell = (r, c) => \`<div role="gridcell" aria-colindex="\${c + 1}" style="left:\${c * 100}px">\${c ? "c" + c : "run-" + r}</div>\`;
    function draw() {
      const columns = [0, ...from(Math.floor(port.scrollLeft / 100) + 1, 4, 12)];
      rows.innerHTML = from(Math.floor(port.scrollTop / 25), 10, 40).map((r) =>
        \`<div role="row" aria-rowindex="\${r + 1}" style="top:\${r * 25}px;width:100%">\${columns.map((c) => cell(r, c)).join("")}</div>\`).join("");
    }
    draw()</script>`);
  await app.expect('row ~"run-3"', { count: 11 });
});

test("a column that is not displayed is no part of its table", async () => {
  const app = await show(`<table><tr><th>Name</th><th hidden>Ratio</th><th>Size</th></tr>
    <tr><td>alpha</td><td style="display:none">0.75</td><td>2 MB</td></tr></table>`);
  await expect.soft(app.expect({ text: "0.75", in_view: true, ...NOW })).rejects.toMatchObject(FAILED);
  await expect.soft(app.expect('row ~"0.75"', NOW)).rejects.toMatchObject(FAILED);
  await app.expect('cell [column="Size"]', { text: "2 MB", ...NOW });
  expect((await app.snapshot()).text).not.toMatch(/Ratio|0\.75/);
});

test("the box that selects all rows is not named after the next column", async () => {
  const app = await show(`<table><tr><th><input type="checkbox"></th><th>Name</th></tr>
    <tr><td><input type="checkbox"></td><td>alpha</td></tr></table>`);
  await app.expect('checkbox "Name"', { count: 0, ...NOW });
  await app.check("alpha");
});

test("a cell that is labelled by its column's header is read by what it shows", async () => {
  const app = await show(`<table><thead><tr><th id="region">Region<th>Sum
    <tbody><tr><td role="cell" aria-labelledby="region" style="cursor:pointer">East<td>220</table>`);
  expect((await app.snapshot()).text).not.toMatch(/Region.*220/);
  await app.expect('cell "East"', NOW);
});

/** As react-window draws a grid: a box for each cell in view, and none for a row. The headers are a table of their own. */
const bareGrid = (rows: number, columns: number) =>
  show(`<table style="width:600px"><thead><tr><th>Name<th>Size</thead></table>
  <div id="port" style="width:600px;height:300px;overflow:auto" onscroll="draw()"><div id="cells" style="position:relative;width:${columns * 100}px;height:${rows * 30}px"></div></div>
  <table id="other"><tr><th>Other</table>
  <script>
    const inView = (from, size, count, all) => Array.from({ length: count }, (_, n) => n + Math.floor(from / size)).filter((n) => n < all);
    function draw() {
      cells.innerHTML = inView(port.scrollTop, 30, 12, ${rows}).flatMap((r) => inView(port.scrollLeft, 100, 8, ${columns}).map((c) =>
        \`<div style="position:absolute;top:\${r * 30}px;left:\${c * 100}px;width:100px;height:30px">r\${r}c\${c}.</div>\`)).join("");
    }
    draw()</script>`);

test("a grid of bare boxes is not taken for a table with no rows", async () => {
  const app = await bareGrid(1, 2);
  const UNKNOWN = { code: "inconclusive", message: expect.stringMatching(/cells that are in no rows/) };
  await expect.soft(app.expect('row ~"r0c1"', { state: "gone", ...NOW })).rejects.toMatchObject(UNKNOWN);
  await expect.soft(app.expect("table [nth=1] >> cell", { count: 0, ...NOW })).rejects.toMatchObject(UNKNOWN);
  expect.soft((await app.read("table [nth=1]")).not_seen).toEqual([UNKNOWN.message]);
  await app.expect("id=other >> cell", { count: 0, ...NOW });
  await app.expect({ text: "r0c1.", ...NOW });
});

test.each([
  [40, 6, "r39c5."],
  [3, 20, "r2c19."],
  [30, 14, "r29c13."],
])("a grid of %d by %d bare boxes is scrolled through for a text", async (rows, columns, last) => {
  const app = await bareGrid(rows, columns);
  await expect.soft(app.expect({ text: last, not: true, timeout_ms: 4000 })).rejects.toMatchObject(FAILED);
  await expect.soft(app.expect(`"${last}"`, { state: "gone", timeout_ms: 4000 })).rejects.toMatchObject(FAILED);
  await app.expect({ text: "r99c", not: true });
});

/** Twenty items of `size` pixels, of which those in view and one more are drawn. `room` gives the markup that holds them. */
const reserving = (port: string, size: number, room: string, { across = false } = {}) =>
  show(`<h1>Feed</h1><p>${"Words that stand beside the list. ".repeat(12)}</p><div id="port" style="${port}"></div>
  <script>
    const size = ${size}, all = 20 * size;
    function draw() {
      const from = ${port ? (across ? "port.scrollLeft" : "port.scrollTop") : "Math.max(0, scrollY - port.offsetTop)"};
      const first = Math.floor(from / size), end = Math.min(20, Math.ceil((from + ${port ? 300 : "innerHeight"}) / size) + 1);
      const items = (style, tag = "div") => Array.from({ length: end - first }, (_, n) => first + n)
        .map((n) => \`<\${tag} style="\${style(n * size)}">Post \${n}.</\${tag}>\`).join("");
      const placed = items((at) => \`position:absolute;${across ? "left" : "top"}:\${at}px;${across ? "width" : "height"}:\${size}px\`);
      const flowing = items(() => \`height:\${size}px\`, "li"), before = first * size, after = all - end * size;
      port.innerHTML = \`${room}\`;
    }
    document.documentElement.style.overflowAnchor = "none"; addEventListener("scroll", draw, true); draw()</script>`);
const PORT = "width:300px;height:300px;overflow:auto;position:relative";
const SIZED = '<div style="position:relative;height:${all}px">${placed}</div>';
const PADDED = '<ul style="padding:${before}px 0 ${after}px">${flowing}</ul>';

test.each([
  ["that the page scrolls", "", 200, SIZED],
  ["that the page scrolls, between two paddings", "", 200, PADDED],
  ["of items that are taller than its view", PORT, 310, SIZED],
  ["whose room is held by a shifted box", PORT, 200, '${placed}<i style="position:absolute;visibility:hidden;translate:0 ${all}px">.</i>'],
  ["that runs sideways", PORT, 100, '<div style="position:relative;height:50px;width:${all}px">${placed}</div>', { across: true }],
])("a list %s is scrolled through, and put back", async (_, ...shape) => {
  const app = await reserving(...shape);
  await expect.soft(app.expect({ text: "Post 19.", not: true, ...NOW })).rejects.toMatchObject(FAILED);
  await expect.soft(app.expect('"Post 19."', { state: "gone", ...NOW })).rejects.toMatchObject(FAILED);
  await app.expect({ text: "Post 20.", not: true });
  await app.expect('"Post 0."', { in_view: true, ...NOW });
  await app.scroll('"Post 19."');
  await app.expect('"Post 19."', { in_view: true, ...NOW });
});

test("the drawn items of a list that the page scrolls are not taken for all", async () => {
  const app = await reserving("", 200, PADDED);
  const drawn = (await app.find("listitem")).matches.length;
  await expect.soft(app.expect("listitem", { count: drawn, ...NOW })).rejects.toMatchObject(UNSETTLED);
  expect((await app.read("list")).rows.flat()).toEqual(Array.from({ length: 20 }, (_, n) => `Post ${n}.`));
});

test("a feed with no roles is not counted by its elements", async () => {
  const app = await reserving("", 200, SIZED);
  await expect(app.expect("/^Post/", { count: 20, ...NOW })).rejects.toMatchObject(UNSETTLED);
  await app.expect("heading", { count: 1 });
});

test.each([
  ["of uneven height", "{ top: n * 50 - (n % 3) * 15, left: 0, height: n % 3 === 2 ? 80 : 35 }"],
  ["in three lanes", "{ top: Math.floor(n / 3) * 100, left: (n % 3) * 90, height: 100 }"],
])("a virtual list of items %s is read whole, also where they say the same, and is not miscounted", async (_, place) => {
  const app = await show(`<div id="port" style="${PORT}" onscroll="draw()"></div><script>
    const all = Array.from({ length: 48 }, (_, n) => ({ ...${place}, text: n % 8 < 4 ? "Same" : "Note " + n }));
    const inView = ({ top, height }) => top + height > port.scrollTop && top < port.scrollTop + 300;
    const box = ({ top, left, height, text }) => \`<div style="position:absolute;top:\${top}px;left:\${left}px;height:\${height}px">\${text}</div>\`;
    port.innerHTML = \`<div id="room" style="position:relative;height:\${all[47].top + all[47].height}px"></div>\`;
    const draw = () => { room.innerHTML = all.filter(inView).map(box).join(""); }; draw()</script>`);
  const texts = Array.from({ length: 48 }, (_, n) => (n % 8 < 4 ? "Same" : `Note ${n}`));
  const [whole, part] = [await app.read("list"), await app.read("list", { offset: 12, limit: 6 })];
  expect.soft([whole.total, whole.rows.flat()]).toEqual([48, texts]);
  expect.soft(part.rows.flat()).toEqual(texts.slice(12, 18));
  await expect(app.expect('"Same"', { count: 24, ...NOW })).rejects.toMatchObject(UNSETTLED);
});

test.each([
  ["a tall box that shows its empty part", '<div style="height:5000px"><p>One<p>Two</div>'],
  ["a box of a fixed height below the fold", '<div style="height:2000px"></div><div style="height:500px"><p>One<p>Two</div>'],
  [
    "a wide table",
    '<div style="width:300px;overflow:auto"><div><div style="width:3000px">One</div><div style="width:3000px">Two</div></div></div>',
  ],
])("%s is not scrolled through", async (_, markup) => {
  const app = await show(`${markup}<script>addEventListener("scroll", () => say("Scrolled"), true)</script>`);
  await app.expect({ text: "Three", not: true, ...NOW });
  await app.expect({ text: "Scrolled", not: true, ...NOW });
});

test("a virtual table that renders no row under its sticky header is read whole", async () => {
  const app = await show(`<div id="port" style="${PORT};overflow-anchor:none" onscroll="draw()"><table style="border-spacing:0">
    <thead style="position:sticky;top:0"><tr style="height:60px"><th>Name</thead><tbody id="body"></table></div><script>
    function draw() {
      const first = Math.min(52, port.scrollTop && Math.ceil((port.scrollTop + 1) / 30)), spacer = (rows) => \`<tr style="height:\${rows * 30}px"></tr>\`;
      body.innerHTML = spacer(first) + Array.from({ length: 8 }, (_, n) => \`<tr style="height:30px"><td>r\${first + n}\`).join("") + spacer(52 - first);
    }
    draw()</script>`);
  expect((await app.read("table", { limit: 60 })).rows.flat()).toEqual(Array.from({ length: 60 }, (_, n) => `r${n}`));
});

test("a virtual list that calls itself a grid, and has no rows by role, is not taken for an empty one", async () => {
  const app = await reserving(
    PORT,
    50,
    '<div role="grid"><div role="rowgroup" style="position:relative;height:${all}px">${placed}</div></div>',
  );
  await expect.soft(app.expect('row ~"Post 1."', { state: "gone", ...NOW })).rejects.toMatchObject(UNSETTLED);
  expect((await app.read("grid")).not_seen).toEqual([expect.stringMatching(/cells that are in no rows/)]);
});

test("a virtual list that guesses its place anew after a jump is read with no row left out or repeated", async () => {
  const app =
    await show(`<div id="port" style="${PORT};overflow-anchor:none" onscroll="draw()"><ul id="rows" style="margin:0"></ul></div><script>
    function draw() {
      const place = Math.min(64, Math.max(0, Math.floor(port.scrollTop / 30) - 4)), first = place > 20 && place < 50 ? place + 2 : place;
      rows.style.padding = \`\${place * 30}px 0 \${(64 - place) * 30}px\`;
      rows.innerHTML = Array.from({ length: 16 }, (_, n) => \`<li style="height:30px">r\${first + n}\`).join("");
    }
    draw()</script>`);
  expect((await app.read("list", { limit: 80 })).rows.flat()).toEqual(Array.from({ length: 80 }, (_, n) => `r${n}`));
  await expect(app.expect("listitem", { count: 200, ...NOW })).rejects.toMatchObject(UNSETTLED);
});

test("rows that have no box of their own are read", async () => {
  const row = (name: string) => `<div role="row" style="display:contents"><div role="gridcell">${name}</div></div>`;
  const app = await show(`<div role="grid" style="display:grid">${row("One")}<div hidden>${row("Two")}</div>${row("Three")}</div>`);
  expect((await app.read("grid")).rows).toEqual([["One"], ["Three"]]);
});

test("a table of headers above a virtual list is not taken for an empty one", async () => {
  const app = await reserving(PORT, 50, SIZED);
  await app.invoke({ script: 'port.insertAdjacentHTML("beforebegin", "<table><thead><tr><th>Name</table>")' });
  await expect.soft(app.expect('row ~"Post 1."', { state: "gone", ...NOW })).rejects.toMatchObject(UNSETTLED);
  expect((await app.read("table")).not_seen).toEqual([expect.stringMatching(/cells that are in no rows/)]);
});

test("the items of a custom element are not counted by their elements", async () => {
  const app = await reserving(PORT, 50, '<x-rows style="display:block;position:relative;height:${all}px">${placed}</x-rows>');
  await app.invoke({ script: 'window.port = port; port.removeAttribute("id")' });
  await expect(app.expect("/^Post/", { count: 20, ...NOW })).rejects.toMatchObject(UNSETTLED);
});

test("a table with headers keeps its rows where its cells are laid out by small tables", async () => {
  const laidOut = (text) => `<td><table><tr><td><table><tr><td><a href="#${text}">${text}</a></table></td><td></td></table></td>`;
  const app = await show(`<table><tr><th>Host<th>Service<th>Status
    <tr>${laidOut("db01")}${laidOut("Disk")}<td>CRITICAL<tr>${laidOut("web01")}${laidOut("Load")}<td>OK</table>`);
  await expect.soft(app.expect('row ~"db01"', { text: "CRITICAL", not: true, ...NOW })).rejects.toMatchObject(FAILED);
  expect((await app.read("table")).rows).toEqual([
    ["db01", "Disk", "CRITICAL"],
    ["web01", "Load", "OK"],
  ]);
  await app.click('row ~"db01" >> link "Disk"', NOW);
});

test("a list that keeps little room for its other items, and calls them all one row, is scrolled through", async () => {
  const app = await show(`<div role="grid"><div role="row" id="room" style="position:relative"></div></div><script>
    let known = 0;
    (onscroll = () => {
      const first = Math.floor(scrollY / 150), end = Math.min(20, first + 7);
      known = Math.max(known, end);
      room.style.height = known * 150 + (20 - known) * 30 + "px";
      room.innerHTML = Array.from({ length: end - first }, (_, n) =>
        \`<div style="position:absolute;height:150px;top:\${(first + n) * 150}px"><a href="#">Post \${first + n}.</a></div>\`).join("");
    })()</script>`);
  expect.soft((await app.snapshot()).text).toContain("Post 1.");
  await expect.soft(app.expect({ text: "Post 19.", not: true, ...NOW })).rejects.toMatchObject(FAILED);
  await app.scroll('"Post 19."', NOW);
});
