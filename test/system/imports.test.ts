import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";

const IMPORTS = globSync("src/**/*.ts").flatMap((file) =>
  [...readFileSync(file, "utf8").matchAll(/(?:from |import\()"(\.[^"]+)"/g)].map(([, path]) => [file, join(dirname(file), path)]),
);

/** The linter checks the layers and single files. This checks folders, at the depth where two files' paths part. */
test("no folders import each other in a circle", () => {
  const edges = new Map<string, Set<string>>();
  for (const paths of IMPORTS) {
    const [from, to] = paths.map((path) => dirname(path).split("/"));
    const depth = from.findIndex((name, index) => name !== to[index]);
    if (depth < 0 || to[depth] === undefined) continue;
    const [source, target] = [from, to].map((names) => names.slice(0, depth + 1).join("/"));
    edges.set(source, (edges.get(source) ?? new Set()).add(target));
  }
  const circlesFrom = (path: string[]): string[] =>
    [...(edges.get(path.at(-1)) ?? [])].flatMap((next) =>
      next === path[0] ? [[...path, next].join(" → ")] : path.includes(next) ? [] : circlesFrom([...path, next]),
    );
  expect(edges.size).toBeGreaterThan(20);
  expect([...edges.keys()].flatMap((folder) => circlesFrom([folder]))).toEqual([]);
});

test("zod is imported whole, since its export `z` would put all of its languages into the start", () => {
  expect(globSync("src/**/*.ts").filter((path) => /import \{[^}]*\bz\b[^}]*\} from "zod"/.test(readFileSync(path, "utf8")))).toEqual([]);
});
