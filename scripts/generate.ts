// Writes the files that derive from the declarations and from the last test results: npx tsx scripts/generate.ts
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { generatedFiles } from "./reference.ts";
import { keepResults } from "./support-table.ts";

// By a name that the type checker does not follow, since tests are not type-checked.
const contract = "../test/contract/runner.ts";
const { CASES }: { CASES: { id: string; title: string }[] } = await import(contract);

keepResults(CASES.map(({ id }) => id));
for (const [path, text] of Object.entries(generatedFiles(CASES))) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}
