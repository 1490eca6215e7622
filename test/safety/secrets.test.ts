import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import sharp from "sharp";
import { expect, test } from "vitest";
import { project } from "../support/clients.ts";
import { serve } from "../support/site.ts";

const site = await serve({
  "/": `<label>Phrase <input id="p" type="password"></label><button onclick="say(p.value); console.error(p.value); document.title = p.value; fetch('/q?' + encodeURIComponent(p.value))">Echo</button>`,
  "/framed": `<h1>Login</h1><iframe src="/filled"></iframe><iframe sandbox srcdoc="Advert"></iframe>`,
  "/filled": `<label>Phrase <input id="p" type="password" value="tulip-4471-oak"></label><button onclick="p.type = 'text'">Show</button>`,
  "/shop": `<label>Password <input type="password"></label><a href="#a">administration</a>`,
});

const bytesUnder = (folder: string) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, String(name)))
    .filter((path) => statSync(path).isFile())
    .map((path) => readFileSync(path, "utf8"))
    .join("\n");

test("random secrets from every source are in no byte that palpa prints or writes", async () => {
  const CHANNELS = ["typed", "inherited", "variable", "flag", "base", "url", "http", "proxy"];
  const secret = fc.tuple(fc.uuid(), fc.stringMatching(/^[a-zA-Z0-9éü_.~!*-]{0,40}$/)).map(([id, tail]) => `${id.slice(-12)}${tail}`);
  const distinct = fc.uniqueArray(fc.noBias(secret), { minLength: CHANNELS.length, maxLength: CHANNELS.length });
  await fc.assert(
    fc.asyncProperty(distinct, async (values) => {
      const of = Object.fromEntries(CHANNELS.map((name, at) => [name, values[at]]));
      const withPassword = (password: string) => site.url.replace("//", `//ada:${encodeURIComponent(password)}@`);
      const steps = JSON.stringify([
        { open: { command: "sh", env: [`OWN_TOKEN=${of.flag}`] } },
        { submit: "echo $DB_PASSWORD $OWN_TOKEN '${API_KEY}' $PALPA_HTTP_CREDENTIALS $PALPA_BASE_URL" },
        { submit: "printf '%73s%s\\n' '' $DB_PASSWORD; printf bob:$DB_PASSWORD | base64" },
        { snapshot: {} },
        { open: withPassword(of.url) },
        { fill: { target: "Phrase", value: of.typed } },
        { click: "Echo" },
        { invoke: { script: "({ status: p.value, kind: p.value, data: p.value, [p.value]: 1 })" } },
        { logs: {} },
        { expect: { url: "nowhere", timeout_ms: 50 } },
      ]);
      const { cli, at } = project(
        { "leak.json": steps },
        {
          DB_PASSWORD: of.inherited,
          API_KEY: of.variable,
          PALPA_BASE_URL: withPassword(of.base),
          PALPA_HTTP_CREDENTIALS: `ada:${of.http}`,
        },
      );
      const printed = [
        await cli("run", "leak.json", "--json"),
        await cli("run", "--steps", steps),
        await cli("invoke", "--script", "({ status: p.value })", "--json"),
        await cli("scenario", "save", "kept"),
        await cli("scenario", "report"),
        await cli("submit", `echo ${of.proxy}`, "--app", "sh", "--proxy", `bob:${encodeURIComponent(of.proxy)}@127.0.0.1:${site.port}`),
        await cli("diagnose", "sh", "--name", of.typed),
        await cli("stop"),
      ];
      expect(printed.map(({ code }) => code)).toEqual([1, 1, 0, 0, 0, 0, 0, 0]);
      expect(printed[1].stdout).toContain("step 10 of 10 failed");
      const everything = [...printed.flatMap(({ stdout, stderr }) => [stdout, stderr]), bytesUnder(at(".home"))].join("\n");
      const traces = (value: string) => [
        value.slice(0, 7),
        value.slice(4, 12),
        Buffer.from(`bob:${value}`).toString("base64").slice(6, 20),
      ];
      expect(CHANNELS.filter((name) => traces(of[name]).some((trace) => everything.includes(trace)))).toEqual([]);
    }),
    { numRuns: 1, endOnFailure: true },
  );
});

test.each([
  ["filled", { script: "document.body.innerHTML + p.value" }],
  ["filled", { target: "Phrase", call: "getAttribute", args: ["value"] }],
  ["framed", { script: "frames[0].p.value" }],
])("a password that the page /%s filled in is masked in the result of %j", async (page, invocation) => {
  const { ok } = await project().mcp();
  await ok("open", { url: `${site.url}/${page}` });
  expect(await ok("invoke", invocation)).toMatch(/^result: ".*••••"/);
});

test("a password field's properties are masked, and the field is covered once the app shows it", async () => {
  const { ok, call } = await project().mcp();
  await ok("open", { url: `${site.url}/filled` });
  expect(await ok("find", { target: "Phrase", props: ["defaultValue", "type"] })).toContain('defaultValue="••••" type=password');
  await ok("act", { action: "click", target: "Show" });
  expect(await ok("read", { what: "html" })).toContain('<input id="p" type="text">');
  const picture = async () => {
    const { text, content } = await call("screenshot", { target: "id=p" });
    expect(text).toContain("with secrets masked");
    return sharp(Buffer.from(content[1].data, "base64")).raw().toBuffer();
  };
  const first = await picture();
  await ok("invoke", { script: "void (p.value = 'WWWWWWWWWWWWWW')" });
  expect((await picture()).equals(first)).toBe(true);

  await ok("open", { url: `${site.url}/shop` });
  for (const value of ["admin", "password"]) await ok("act", { action: "fill", target: "Password", value });
  expect(await ok("snapshot")).toMatch(/textbox "Password" @e\d+ value="••••" .*password.*\n.*link "administration"/);
  await ok("act", { action: "click", target: "administration" });
  expect(await ok("scenario", { action: "save", name: "login" })).toMatch(/a run needs: PASSWORD.*\$\{PASSWORD\}.*click: administration/s);
});

test.each(["bash", "zsh"])("%s writes nothing to the history, even if its start-up file names one", async (shell) => {
  const startUp =
    "HISTFILE=~/history SAVEHIST=9 HISTSIZE=9 PROMPT_COMMAND='history -a' READ=yes\n[ -z $ZSH_NAME ] || setopt incappendhistory";
  const steps = [{ open: { command: shell } }, { submit: "echo $READ" }, { submit: "exit" }];
  const { cwd, start, at } = project({ ".bashrc": startUp, ".zshrc": startUp, "s.json": JSON.stringify(steps) });
  const { stdout } = await start(["run", "s.json", "--json"], { HOME: cwd });
  expect(JSON.parse(stdout).scenarios[0].steps[1].reply).toMatch(/│ yes$/m);
  expect(existsSync(at("history"))).toBe(false);
});
