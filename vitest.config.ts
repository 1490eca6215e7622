import { defineConfig } from "vitest/config";

// A slow tier keeps its tests in test/tiers/<tier>/, out of the default run.
const tier = process.env.PALPA_TEST_TIER;

export default defineConfig({
  test: {
    include: [tier ? `test/tiers/${tier}/**/*.test.ts` : "test/**/*.test.ts"],
    exclude: ["**/node_modules/**", ...(tier ? [] : ["test/tiers/**"])],
    setupFiles: ["test/support/private-home.ts"],
    testTimeout: 90_000,
    hookTimeout: 240_000,
    expect: { poll: { timeout: 30_000 } },
    // The tests mostly wait for other programs, so even 2 cores carry 3 files at once.
    maxWorkers: 3,
  },
});
