import { execFileSync } from "node:child_process";
import { chmodSync, rmSync } from "node:fs";
import { basename, relative, resolve } from "node:path";
import { build, type Plugin } from "esbuild";
import { globSync } from "tinyglobby";
import { SHADOWED_NAMES } from "../probes/web/shadowed-names.ts";

/** Each `name.entry.ts` is a program of its own, and becomes `dist/name.js`. */
function entriesIn(folder: string): Record<string, string> {
  return Object.fromEntries(globSync(`${folder}/**/*.entry.ts`).map((path) => [basename(path, ".entry.ts"), path]));
}

/**
 * The MCP SDK's JSON Schema validator would be parsed at every start, and checks only a user's answers to a server's questions.
 * palpa asks none. (zod is trimmed by importing it as `* as z`: its export `z` would pull all of it in.)
 */
const noValidator: Plugin = {
  name: "no-validator",
  setup: (bundler) =>
    bundler.onLoad({ filter: /server[\\/]dist[\\/]shimsNode\.mjs$/ }, () => ({
      contents: 'export { default as process } from "node:process"; export class DefaultJsonSchemaValidator {}',
    })),
};

/**
 * esbuild makes a chunk for each set of entry points that share code, and every `import()` is one. Node pays for each file at the start.
 * So each part that is loaded later is made to import all that is loaded by then, which puts that in a few chunks.
 */
const fewChunks: Plugin = {
  name: "few-chunks",
  setup(bundler) {
    bundler.onResolve({ filter: /^\..*\.ts$/ }, ({ kind, path, resolveDir }) =>
      kind === "dynamic-import" ? { namespace: "later", path: relative(".", resolve(resolveDir, path)).replaceAll("\\", "/") } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "later" }, ({ path }) => ({
      contents: `import "./src/commands/catalog.ts"; import "./src/session/session.ts"; export * from "./${path}";`,
      resolveDir: ".",
    }));
  },
};

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: { index: "src/index.ts", ...entriesIn("src") },
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  minify: true,
  plugins: [noValidator, fewChunks],
  // The same library as ES modules, of which only what is used is bundled and none is wrapped.
  alias: { yaml: "./node_modules/yaml/browser/index.js" },
  // These hold native code, or find their own files by path. Bundling the rest halves the start.
  external: ["playwright-core", "axe-core", "sharp", "koffi", "@lydell/node-pty", "@homebridge/dbus-native"],
  banner: { js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);' },
});
const aliased = {
  mangleProps: new RegExp(`^(${SHADOWED_NAMES.join("|")})$`),
  mangleCache: Object.fromEntries(SHADOWED_NAMES.map((each) => [each, `$${each}`])),
};
// The engines of web views take nothing newer than ES2019.
for (const [name, entry] of Object.entries(entriesIn("probes/web"))) {
  const script = { entryPoints: { [name]: entry }, outdir: "dist", bundle: true, format: "iife", target: "es2019", minify: true } as const;
  await build({ ...script, ...(name === "web-probe" && aliased) });
}
// One CommonJS file, which Node starts several milliseconds sooner than a module.
await build({
  entryPoints: ["src/frontends/cli/thin-client.ts"],
  outfile: "dist/palpa.cjs",
  bundle: true,
  platform: "node",
  target: "node20",
  minify: true,
  external: ["./palpa.js"],
});
for (const program of ["dist/palpa.cjs", "dist/palpa.js"]) chmodSync(program, 0o755);
if (!process.argv.includes("--no-types"))
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.types.json"], { stdio: "inherit" });
