import assert from "node:assert/strict";
import { join } from "node:path";
import type { Palpa } from "../../../src/index.ts";
import type { Target } from "../../contract/runner.ts";

export const QT_FOLDER = process.env.MINGW_QT ?? "";
export const WIDGETS = join(QT_FOLDER, "app", "widgets.exe");

export const target: Target = { name: "Qt 6 widgets (Wine)", open: () => ({ command: `"${WIDGETS}"` }) };

export const checks = {
  "the probe gets in as a plugin": async (palpa: Palpa) => {
    assert.match((await palpa.open({ command: `"${WIDGETS}"` })).opened.route ?? "", /^plugin, Qt 6[.\d]+ on windows$/);
  },
};
