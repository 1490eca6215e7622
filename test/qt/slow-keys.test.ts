import { expect, test } from "vitest";
import { Palpa } from "../../src/index.ts";
import { folderWith } from "../support/clients.ts";

test("typing goes on for as long as a slow program takes the keys", async () => {
  const source = `import time
from PyQt6.QtWidgets import *
app = QApplication([]); field = QLineEdit(); field.textEdited.connect(lambda: time.sleep(0.4)); field.show(); app.exec()`;
  await using palpa = new Palpa({ cwd: folderWith({ "app.py": source }).cwd, settings: { hang_ms: 4000, timeout_ms: 4000 } });
  const app = await palpa.open({ command: "/usr/bin/python3 app.py" });
  const text = "a slow and steady line";
  expect((await app.type("textbox", text)).value).toBe(text);
});
