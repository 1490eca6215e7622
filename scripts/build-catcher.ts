import { join } from "node:path";
import { buildCatcher, catcherName } from "../src/diagnosis/crash/catcher.ts";

const { ok, stderr } = await buildCatcher(join(process.argv[2] ?? ".", catcherName()), ["-Wall", "-Wextra", "-Werror"]);
if (!ok) throw new Error(stderr);
