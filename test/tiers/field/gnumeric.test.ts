import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect } from "vitest";
import { fieldJob } from "./job.ts";

// Gnumeric exposes its sheet only as pixels, so cells are reached through the box that names the current one.
fieldJob("Gnumeric: enter and format a budget, rename its sheet, and save", {
  async work(palpa, folder) {
    const book = await palpa.open({ command: "gnumeric", home: "fresh" });
    await book.type("Beans\t12\n");
    await book.type("Peas\t30\n");
    await book.submit('textbox [value="A3"]', "B3");
    await book.submit("=SUM(B1:B2)");
    await book.press("ArrowUp");
    await book.expect({ text: "Sum = 42" });
    await book.check("Bold");
    await book.select("Format > Cells > Format");
    await book.select("Alignment");
    await book.check("Wrap text");
    await book.check("Top");
    await book.accept();
    await book.select("Format > Sheet > Rename");
    await book.accept("Budget");
    await book.select("File > Save As");
    await book.accept(join(folder, "budget.gnumeric"));
    await book.select("File > Quit");
    await book.expect({ exit_code: 0 });
  },
  check(folder) {
    const book = String(gunzipSync(readFileSync(join(folder, "budget.gnumeric"))));
    expect(book).toContain("<gnm:Name>Budget</gnm:Name>");
    expect([...book.matchAll(/<gnm:Cell .*>(.*)</g)].map(([, text]) => text)).toEqual(["Beans", "12", "Peas", "30", "=sum(B1:B2)"]);
    expect(book).toMatch(/startCol="1" startRow="2".*\s.*VAlign="GNM_VALIGN_TOP" WrapText="1".*\s.*Bold="1"/);
  },
});
