import { createRequire } from "node:module";
import type * as Playwright from "playwright-core";

/** `import` would first scan all of its megabytes for the names that it exports, which adds a third to the time. */
export const loadPlaywright = (): typeof Playwright => createRequire(import.meta.url)("playwright-core");
