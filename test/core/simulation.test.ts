import { test } from "vitest";
import { simulate } from "./simulation.ts";

test("done, passed and every error are true in 200 random apps", () => simulate(200, 1));
