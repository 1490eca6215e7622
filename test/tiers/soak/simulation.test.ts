import { test } from "vitest";
import { simulate } from "../../core/simulation.ts";

const SEEDS = Array.from({ length: 20 }, (_, index) => index + 2);

test.each(SEEDS)("done, passed and every error are true in 5,000 random apps from seed %s", { timeout: 1_800_000 }, (seed) =>
  simulate(5000, seed),
);
