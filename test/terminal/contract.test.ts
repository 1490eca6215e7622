import { TEXT_SCREEN } from "../contract/cases/text-screen.ts";
import { CASES } from "../contract/runner.ts";
import { describeContract } from "../contract/suite.ts";

const APPLYING = ["late", "busy", "windows", "crash", ...Object.keys(TEXT_SCREEN)];
const REASONS = {
  hang: "A program that does not read looks like one that waits. Only a stopped one is told.",
  logs: "What a program prints is its screen.",
};

describeContract({
  name: "Terminal",
  hasTabs: false,
  variants: TEXT_SCREEN,
  unsupported: ["fill"],
  async open(palpa) {
    const app = await palpa.open({ command: "node test/apps/terminal/fixture.mjs", driver: "terminal" });
    await app.expect({ text: "Ready" });
    return app;
  },
  absent: Object.fromEntries(
    CASES.filter(({ id }) => !APPLYING.includes(id)).map(({ id }) => [id, REASONS[id] ?? "A terminal has text, and no controls."]),
  ),
});
