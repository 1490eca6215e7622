import { test } from "vitest";
import { simulate } from "./simulation.ts";

test("done, passed and every error are true in 400 random apps", () => simulate(400, 1));
