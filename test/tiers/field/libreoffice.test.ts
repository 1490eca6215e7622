import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect } from "vitest";
import { fieldJob } from "./job.ts";

const opening = (program: string) => ({
  command: `${program} --norestore --nologo`,
  home: "fresh" as const,
  env: ["SAL_USE_VCLPLUGIN=gtk3"],
});
const contentOf = (path: string) => execFileSync("unzip", ["-p", path, "content.xml"], { encoding: "utf8", stdio: "pipe" });

fieldJob("LibreOffice Calc: enter and format a budget, rename its sheet, and save", {
  async work(palpa, folder) {
    const calc = await palpa.open(opening("localc"));
    for (const [cell, text] of Object.entries({ A1: "Beans", B1: "12", A2: "Be", B2: "30", D300: "far", B3: "=SUM(B1:B2)" }))
      await calc.fill(cell, text);
    await calc.expect("B3", { value: "42" });
    await calc.expect("Input line", { value: "=SUM(B1:B2)" });
    await calc.click("Bold");
    await calc.click("Format");
    await calc.select("Cells");
    await calc.select("Category", "Percent");
    await calc.fill("Decimal places", "1");
    await calc.accept();
    await calc.expect("status", { text: "Sum: 4200.0%" });
    await calc.select("Sheet > Rename Sheet");
    await calc.accept("Budget");
    await calc.press("Control+S");
    await calc.accept(join(folder, "budget.ods"));
    await calc.select("File > Exit LibreOffice");
    await calc.expect({ exit_code: 0 });
  },
  check(folder) {
    const book = contentOf(join(folder, "budget.ods"));
    expect([...book.matchAll(/<text:p>(.*?)</g)].map(([, text]) => text)).toEqual(["Beans", "12", "Be", "30", "4200.0%", "far"]);
    for (const part of ['table:name="Budget"', "of:=SUM([.B1:.B2])", 'fo:font-weight="bold"']) expect(book).toContain(part);
  },
});

fieldJob("LibreOffice Writer: write a page with a heading and a table, replace a word, and save", {
  async work(palpa, folder) {
    const writer = await palpa.open(opening("lowriter"));
    await writer.type("Garden");
    await writer.select("Styles > Heading 1");
    await writer.press("Enter");
    await writer.type("Water the beans.");
    await writer.press("Enter");
    await writer.select("Edit > Find and Replace");
    await writer.fill("Find", "beans");
    await writer.fill("Replace", "peas");
    await writer.click("Replace All");
    await writer.dismiss();
    await writer.expect({ text: "Water the peas." });
    await writer.press("Control+End");
    await writer.select("Table > Insert Table");
    await writer.fill("Columns", "3");
    await writer.accept();
    await writer.type("Bed\tCrop");
    await writer.fill('row ~"Crop" >> cell [nth=3]', "Sown");
    await writer.expect('row "Bed Crop Sown"');
    await writer.press("Control+S");
    await writer.accept(join(folder, "garden.odt"));
    await writer.select("File > Exit LibreOffice");
    await writer.expect({ exit_code: 0 });
  },
  check(folder) {
    const page = contentOf(join(folder, "garden.odt"));
    expect(page).toMatch(/<text:h [^>]*>Garden<.*>Water the peas\.<.*number-columns-repeated="3".*>Bed<.*>Crop<.*>Sown</);
  },
});
