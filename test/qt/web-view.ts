import assert from "node:assert/strict";
import { resolve } from "node:path";
import { shows } from "../contract/cases/case.ts";
import type { Target } from "../contract/runner.ts";

/** Chromium's sandbox cannot start as root. */
export const VIEW_ENV = process.getuid?.() === 0 ? ["QTWEBENGINE_DISABLE_SANDBOX=1"] : [];

export const inWidgets = (major: number, url: string, zoom = "") => ({
  command: `/usr/bin/python3 "${resolve("test/qt/web-view-app.py")}" ${major} "${url}" ${zoom}`,
  env: VIEW_ENV,
});

const why = "A page has no exit code.";

/** The contract on the web fixture, inside a program. */
export const viewContract = (name: string, open: Target["open"], absent: Target["absent"] = {}): Target => ({
  name,
  open,
  absent: { quit: why, crash: why, ...absent },
  variants: {
    async hang(app) {
      await assert.rejects(app.click("Freeze", { expect: "never there", timeout_ms: 500 }), /does not answer/);
      await app.click("Poke");
      await shows(app, "Poked");
    },
  },
});
