import { expect, test } from "vitest";
import { bundling, REACT } from "./bundling.ts";

const pageWith = await bundling('<h1>Items</h1><div id="box"></div>');
const COMMON = `${REACT} const port = { width: 500, height: 240 }, all = [...Array(60).keys()], name = (n) => "Item " + n + ".";
  const Row = ({ index, style, ariaAttributes }) => <div key={index} style={style} {...ariaAttributes}>{name(index)}</div>;
  const Cell = ({ rowIndex, columnIndex, style, ariaAttributes }) =>
    <div key={rowIndex + " " + columnIndex} style={style} {...ariaAttributes}>{columnIndex === 7 ? name(rowIndex) : "-"}</div>;
  const Sized = ({ index }) => <div style={{ height: 120 + ((index * 37) % 90) }}>{name(index)}</div>;`;
const GRID = "columnCount={8} rowCount={60}";

/** With what `read` takes, where the list has rows. */
const LISTS = [
  [
    "react-window 1, sideways",
    `import { FixedSizeList } from "react-window";
    render(() => <FixedSizeList layout="horizontal" itemCount={60} itemSize={100} {...port}>{Row}</FixedSizeList>)`,
  ],
  [
    "react-window 1, as a grid",
    `import { FixedSizeGrid } from "react-window";
    render(() => <FixedSizeGrid ${GRID} columnWidth={150} rowHeight={30} {...port}>{Cell}</FixedSizeGrid>)`,
  ],
  [
    "react-window 2, as a grid",
    `import { Grid } from "react-window-2";
    render(() => <Grid ${GRID} columnWidth={150} rowHeight={30} cellComponent={Cell} cellProps={{}} style={port} />)`,
  ],
  [
    "react-virtualized, as a grid",
    `import { Grid } from "react-virtualized/dist/commonjs";
    render(() => <Grid ${GRID} columnWidth={150} rowHeight={30} cellRenderer={Cell} {...port} />)`,
  ],
  [
    "Virtuoso, scrolled by the page",
    `import { Virtuoso } from "react-virtuoso";
    render(() => <Virtuoso useWindowScroll totalCount={60} itemContent={(index) => <Sized index={index} />} />)`,
  ],
  [
    "Virtuoso, as a table",
    `import { TableVirtuoso } from "react-virtuoso";
    render(() => <TableVirtuoso style={port} totalCount={60} fixedHeaderContent={() => <tr><th>Name</th></tr>} itemContent={(n) => <td>{name(n)}</td>} />)`,
    "table",
  ],
  [
    "TanStack Virtual, in lanes",
    `import { useVirtualizer } from "@tanstack/react-virtual";
    render(() => {
      const ref = React.useRef();
      const list = useVirtualizer({ count: 60, lanes: 3, getScrollElement: () => ref.current, estimateSize: () => 90 });
      const rows = list.getVirtualItems().map(({ index, lane, start }) => Row({ index, style: { position: "absolute", top: start, left: lane * 120, height: 90 } }));
      return <div ref={ref} style={{ ...port, overflow: "auto" }}><div style={{ position: "relative", height: list.getTotalSize() }}>{rows}</div></div>;
    })`,
    "list",
  ],
  [
    "Masonic",
    `import { Masonry } from "masonic"; render(() => <Masonry items={all.map((id) => ({ id }))} columnCount={2} render={Sized} />)`,
  ],
  [
    "Lit's virtualizer",
    `import "@lit-labs/virtualizer"; import { html } from "lit";
    const renderItem = (n) => html\`<div style="height:100px">\${name(n)}</div>\`;
    box.append(Object.assign(document.createElement("lit-virtualizer"), { scroller: true, style: "height:240px", items: all, renderItem }))`,
  ],
  [
    "Tabulator",
    `import { TabulatorFull } from "tabulator-tables"; import "tabulator-tables/dist/css/tabulator.css";
    new TabulatorFull(box, { height: 180, data: all.map((n) => ({ name: name(n) })), columns: [{ title: "Name", field: "name" }] })`,
    "grid",
  ],
];

test.each(LISTS)("%s: an item that is not rendered is not absent", async (_, script, rowsIn) => {
  const app = await pageWith(`${COMMON} ${script}`);
  await app.expect({ matches: "Item 0\\.|-" });
  expect((await app.invoke({ script: "box.textContent" })).value).not.toContain("Item 58.");
  await expect(app.expect({ text: "Item 58.", not: true, timeout_ms: 0 })).rejects.toMatchObject({ code: "expectation_failed" });
  await app.expect({ text: "Item 60.", not: true });
  if (rowsIn) expect((await app.read(rowsIn, { limit: 100 })).rows.flat()).toEqual(Array.from({ length: 60 }, (_, n) => `Item ${n}.`));
  await app.scroll('"Item 58."');
  await app.expect('"Item 58."', { in_view: true });
});
