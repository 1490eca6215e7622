import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { PALPA, type project } from "./clients.ts";

export const blocksOf = (page: string, language: string) =>
  [...readFileSync(page, "utf8").matchAll(new RegExp(`\`\`\`${language}\\n(.*?)\`\`\``, "gs"))].map(([, code]) => code);

/** What a page's commands print in a project. Fails with the first that does. */
export async function runIn({ cwd, env }: ReturnType<typeof project>, commands: string) {
  const script = `palpa() { "${process.execPath}" "${PALPA}" "$@"; }\n${commands}`;
  return (await promisify(execFile)("bash", ["-ec", script], { cwd, env })).stdout;
}
