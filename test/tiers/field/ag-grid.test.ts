import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { browsing } from "../../web/browsing.ts";
import { installed } from "./job.ts";

const { show } = await browsing({
  "/grid.js": (_, response) =>
    void response
      .writeHead(200, { "content-type": "text/javascript" })
      .end(readFileSync(installed("npm/node_modules/ag-grid-community/dist/ag-grid-community.min.js"))),
});
const FAILED = { code: "expectation_failed" };
const NOW = { timeout_ms: 0 };

/** The first column is pinned, and the third is hidden. */
const grid = (rows: number, columns: number) =>
  show(`<div id="box" class="ag-theme-quartz" style="height:400px;width:900px"></div><script src="/grid.js"></script><script>
    const columnDefs = Array.from({ length: ${columns} }, (_, c) => ({ headerName: "H" + c, width: 150, pinned: c == 0, hide: c == 2,
      valueGetter: ({ data }) => (c ? "r" + data + "c" + c + "." : "run-" + data + ".") }));
    agGrid.createGrid(box, { columnDefs, rowData: Array.from({ length: ${rows} }, (_, r) => r + 1), animateRows: false })</script>`);

test("a row is whole across the pinned columns", async () => {
  const app = await grid(300, 5);
  expect(await app.read("treegrid", { offset: 199, limit: 2 })).toMatchObject({
    headers: ["H0", "H1", "H3", "H4"],
    total: 300,
    rows: [200, 201].map((r) => [`run-${r}.`, `r${r}c1.`, `r${r}c3.`, `r${r}c4.`]),
  });
  await app.expect('row ~"run-3." >> cell [column="H3"]', { text: "r3c3." });
  await expect(app.expect('row ~"run-3."', { text: "r3c4.", not: true, ...NOW })).rejects.toMatchObject(FAILED);
  await expect(app.expect({ text: "r250c4.", not: true, ...NOW })).rejects.toMatchObject(FAILED);
  await app.expect('row ~"run-"', { count: 300 });
});

test("a column that is not rendered is not absent", async () => {
  const app = await grid(40, 30);
  await expect(app.expect({ text: "r35c28.", not: true, ...NOW })).rejects.toMatchObject(FAILED);
  await expect(app.expect("r2c17.", { state: "gone", ...NOW })).rejects.toMatchObject(FAILED);
  await app.expect({ text: "r41c", not: true });
  await app.expect('row ~"run-3"', { count: 11 });
  expect((await app.read("treegrid")).not_seen).toEqual([expect.stringMatching(/columns/)]);
  await app.scroll('cell "r30c25."');
  await app.expect('row ~"run-30." >> cell [column="H25"]', { text: "r30c25." });
});
