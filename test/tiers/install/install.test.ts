import { execFile, execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";

const top = mkdtempSync(join(tmpdir(), "palpa-install-"));
const NOBODY = 65_534;
const isRoot = process.getuid?.() === 0;
const sh = (command) => execFileSync("sh", ["-c", command], { encoding: "utf8" }).trim();
const registry = sh("npm config get registry");
const LONG = 1_200_000;

const SCENARIOS = {
  "page.html": `<button onclick="this.textContent = 'Pressed'">Press</button>`,
  "web.yaml": "[{ open: page.html }, { click: Press }, { expect: Pressed }]",
  "terminal.yaml": "[{ open: { command: sh } }, { submit: echo $((6 * 7)) }, { expect: { text: 42, exit_code: 0 } }]",
  "qt.yaml": "[{ open: { command: featherpad -s, driver: qt } }, { type: Installed }, { expect: { text: Installed } }]",
  "ocr.yaml": `[{ open: page.html }, { click: 'ocr="Press"' }, { expect: Pressed }]`,
  "view.py": readFileSync("test/qt/web-view-app.py", "utf8"),
  "view.yaml": `[{ open: { command: '/usr/bin/python3 view.py 6 data:text/html,Inside' } }, { expect: { text: Inside } }]`,
  "editor.py": readFileSync("examples/explore/editor.py", "utf8"),
  "typed.mts": `import { open, type PalpaError } from "palpa";
    const app = await open({ command: "cat" });
    const title: string = (await app.snapshot()).title;
    const code = await app.click("absent", { timeout_ms: 0 }).catch((error: PalpaError) => error.code);
    await app.close();
    console.log(title, code);`,
};

beforeAll(() => {
  sh(
    `git clone -q . ${top}/repository && npm pack --ignore-scripts --silent --pack-destination ${top} && mv ${top}/*.tgz ${top}/palpa.tgz`,
  );
  sh(`micromamba create -q -y --always-copy -p ${top}/newest -c conda-forge nodejs && chmod -R a+rX ${top}`);
  if (isRoot) sh(`chown -R ${NOBODY}:${NOBODY} ${top}/repository`);
}, LONG);
afterAll(() => rmSync(top, { recursive: true, force: true }), LONG);

test.each([
  ["a packed package with scripts ignored", `--ignore-scripts ${top}/palpa.tgz`, ""],
  ["a git URL", `git+file://${top}/repository`, ""],
  ["a packed package, on the newest Node", `--ignore-scripts ${top}/palpa.tgz`, `${top}/newest/bin:`],
])("installed from %s, it runs scenarios, ocr=, a web view and explore", { timeout: LONG }, async (_, source, path) => {
  const home = mkdtempSync(join(top, "home-"));
  const cwd = join(home, "my project");
  mkdirSync(cwd);
  for (const [name, text] of Object.entries({ ...SCENARIOS, "package.json": "{}" })) writeFileSync(join(cwd, name), text);
  if (isRoot) sh(`chown -R ${NOBODY}:${NOBODY} ${home}`);
  const { NODE_EXTRA_CA_CERTS, LANG, PATH } = process.env;
  const env = {
    HOME: home,
    PATH: path + PATH,
    LANG,
    NODE_EXTRA_CA_CERTS,
    npm_config_registry: registry,
    PALPA_OPEN_TIMEOUT_MS: "120000",
    PALPA_HANG_MS: "30000",
  };
  const asUser = async (command) =>
    (await promisify(execFile)("sh", ["-c", command], { cwd, env, ...(isRoot && { uid: NOBODY, gid: NOBODY }) })).stdout;

  await asUser(`npm install --no-audit --no-fund ${source}`);
  console.log(await asUser("id -u; node --version"));
  expect(await asUser("npx palpa run web.yaml terminal.yaml qt.yaml ocr.yaml view.yaml || true")).toMatch(/5 passed, 0 failed\n$/);
  expect(await asUser(`npx palpa explore --command "/usr/bin/python3 editor.py" --budget 45s || true`)).toMatch(/^crash: /m);
  expect(await asUser("npx palpa guide")).toBe(readFileSync("docs/guide.md", "utf8"));

  cpSync("node_modules/@types/node", join(cwd, "node_modules/@types/node"), { recursive: true });
  sh(
    `cd "${cwd}" && ${resolve("node_modules/.bin/tsc")} --ignoreConfig --strict --skipLibCheck --module nodenext --target es2022 --types node typed.mts >&2`,
  );
  expect(await asUser("node typed.mjs")).toBe("cat not_found\n");
});
