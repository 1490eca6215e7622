import { join } from "node:path";
import { quote } from "shlex";
import type { Target } from "../contract/runner.ts";

export const fixturePath = (major: number, program: string) => join(process.env.PALPA_TEST_CACHE ?? "", "qt", `fixture${major}`, program);
export const fixture = (major: number, program: string, args = "") => `${quote(fixturePath(major, program))} ${args}`.trim();

export const contractOf = (major: number, program: "widgets" | "quick"): Target => ({
  name: `Qt ${major} ${program === "quick" ? "QML" : program}`,
  open: () => ({ command: fixture(major, program) }),
});
