// Builds the Java agent into the given folder, unless it is there already.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { buildJar, jarName } from "../src/drivers/accessibility/java-agent/jar.ts";

const path = resolve(process.argv[2] ?? ".", jarName());
if (!existsSync(path)) await buildJar(path, { env: process.env, settings: {} });
