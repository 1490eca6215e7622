import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Palpa } from "../../src/index.ts";
import { folderWith } from "../support/clients.ts";
import { PATIENT } from "../support/java-fixtures.ts";
import { isAlive } from "../support/processes.ts";

const COUNTED = 'open("starts", "a").write("x")\n';

test.each([
  ["desktop", 'import tkinter\nroot = tkinter.Tk(); root.title("Notes"); root.mainloop()'],
  [
    "qt",
    'w = __import__("PyQt6.QtWidgets").QtWidgets\napp = w.QApplication([]); b = w.QPushButton("Go"); b.setWindowTitle("Notes"); b.show(); app.exec()',
  ],
])("a script that shows a window gets the %s driver, and is started once", async (driver, script) => {
  const { cwd } = folderWith({ "app.py": COUNTED + script });
  await using palpa = new Palpa({ cwd, settings: PATIENT });
  const app = await palpa.open({ command: "/usr/bin/python3 app.py" });
  expect(app.opened).toMatchObject({ driver, launched: true });
  await app.expect('window "Notes"');
  expect(readFileSync(join(cwd, "starts"), "utf8")).toBe("x");
  await app.close();
  expect(isAlive(app.opened.pid ?? 0)).toBe(false);
});

test("a script that shows none stays in its terminal", async () => {
  await using palpa = new Palpa({ cwd: folderWith({ "app.py": 'print("Hello,", input("Name? "))' }).cwd });
  const app = await palpa.open({ command: "/usr/bin/python3 app.py" });
  expect(app.opened.driver).toBe("terminal");
  await app.submit("Ada", { expect: '"Hello, Ada"' });
});
