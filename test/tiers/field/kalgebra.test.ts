import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { fieldJob } from "./job.ts";

fieldJob("KAlgebra Mobile: define a variable and a function, tabulate, and save the script", {
  async work(palpa, folder) {
    const app = await palpa.open({ command: "kalgebramobile", home: "fresh" });
    for (const line of ["a:=6", "a*7", "f:=x->x**2+1", "f(5)"]) await app.submit("Expression to calculate", line);
    await app.expect('listitem ~"26"');
    await app.click('listitem "Variables"');
    await app.expect('listitem "a := 6"');
    await app.click("Value Tables");
    await app.fill("Step", "2");
    await app.fill("From", "2");
    await app.fill("To", "8");
    await app.fill("Input", "x*a");
    await app.click('id=layersStack >> button "Run" [nth=2]');
    await app.expect({ text: "48" });
    await app.click('listitem "Calculator"');
    await app.click("Save Script");
    await app.accept(join(folder, "sums.kal"));
    await app.expect({ file: join(folder, "sums.kal"), text: "f(5)" });
  },
  check(folder) {
    expect(readFileSync(join(folder, "sums.kal"), "utf8")).toMatch(/^a:=6\na\*7\nf:=.*\nf\(5\)/);
  },
});
