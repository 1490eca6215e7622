import { createHash } from "node:crypto";
import { afterAll, describe, expect, test } from "vitest";
import { Palpa } from "../../src/index.ts";
import { folderWith } from "../support/clients.ts";

const palpa = new Palpa({ settings: { timeout_ms: 15_000, hang_ms: 30_000 } });
afterAll(() => palpa.close());
const md5 = (text: string) => createHash("md5").update(text).digest("hex");

describe.each([
  ["bash --norc", ["PROMPT_COMMAND='PS1=\"> \"'; PS0=", "unset PROMPT_COMMAND", "PROMPT_COMMAND=(true)"]],
  ["dash", ["PS1='theme> '"]],
  ["busybox ash", ["PS1='theme> '"]],
  ["zsh -f", ["autoload promptinit; promptinit; prompt adam2", "precmd_functions=(true); preexec_functions=()"]],
  ["fish --no-config", ["function fish_prompt; echo 'theme> '; end"]],
])("submit in %s", (command, themes) => {
  test("gives exit codes and the bare output, also under a theme and after exec", async () => {
    await using app = await palpa.open({ command, home: "fresh" });
    for (const theme of ["true", ...themes, `exec ${command}`]) {
      expect(await app.submit(theme), theme).toMatchObject({ exit_code: 0 });
      expect(await app.submit("printf abc; sh -c 'exit 3'"), theme).toMatchObject({ output: "abc", exit_code: 3 });
    }
    expect((await app.submit("echo one\necho two")).output).toMatch(/^(> )*one\ntwo$/);
  });

  test("sends a long line and a tab exactly", async () => {
    await using app = await palpa.open({ command, home: "fresh" });
    for (const text of ["a\tb", "zażółć\t0123456789 ".repeat(400)])
      expect((await app.submit(`printf %s '${text}' | md5sum`)).output).toBe(`${md5(text)}  -`);
  });
});

test.each(["dash", "busybox ash", "bash --norc"])("a read in %s is not taken for a lost prompt", async (command) => {
  await using app = await palpa.open({ command });
  await expect(app.submit(`read ${command.startsWith("bash") ? "-e " : ""}word`, { timeout_ms: 1300 })).rejects.toMatchObject({
    code: "timeout",
  });
  await app.type("answer\n");
  expect((await app.submit("echo $word")).output).toBe("answer");
});

test("a long line reaches a program in line mode whole", async () => {
  await using app = await palpa.open({ command: "sh -c 'echo ready; head -n 1 | wc -c'", driver: "terminal" });
  await app.submit("x".repeat(10_000));
  await app.expect({ text: "10001" });
});

test.each([
  ["", "Control+a", "^A"],
  ["\\033[>1u", "Control+Enter Shift+Enter Escape Control+Shift+a a", "^[[13;5u^[[13;2u^[[27u^[[97;6ua"],
  ["\\033[>4;2m", "Control+Enter Control+a Shift+a", "^[[27;5;13~^[[27;5;97~A"],
  ["\\033[>1u\\033[<u", "Escape a", "^[a"],
])("after %j the keys %s arrive as %s", async (request, keys, shown) => {
  await using app = await palpa.open({ command: `sh -c 'stty raw -echo; printf "${request}ready "; exec cat -v'`, driver: "terminal" });
  await app.expect({ text: "ready" });
  await app.press(keys);
  await app.expect({ text: `ready ${shown}` });
  if (!request)
    for (const key of ["Control+Enter", "Shift+Enter", "Control+Tab", "Control+Shift+a"])
      await expect(app.press(key)).rejects.toMatchObject({ code: "unsupported" });
});

test("a click lands on the text that matched", async () => {
  const script = String.raw`stty raw -echo; printf '\033[?1000h\033[?1006h日本 1Help 2Delete 3Quit 4Query\r\n'; exec cat -v`;
  await using app = await palpa.open({ command: "sh bar.sh", cwd: folderWith({ "bar.sh": script }).cwd, driver: "terminal" });
  await app.click('~"Quit"');
  await app.expect({ text: "[<0;23;1M" });
  await app.click("/H.lp/");
  await app.expect({ text: "[<0;9;1M" });
  await expect(app.click('~"Qu"')).rejects.toMatchObject({ code: "ambiguous" });
});

test("a pane in copy mode gets its input", async () => {
  const script = 'echo ready; while read -r line; do tmux copy-mode -t "$TMUX_PANE"; echo "got <$line>"; done';
  await using app = await palpa.open({ command: "sh echo.sh", cwd: folderWith({ "echo.sh": script }).cwd, lasting: true, as: "copymode" });
  for (const line of ["one", "two"]) await app.submit(line, { expect: `~"got <${line}>"` });
  await app.close();
});

test("submit ends with the shell that a program had started", async () => {
  await using app = await palpa.open({ command: `sh -c 'bash --norc; echo Back in the program; read line'` });
  await app.submit("true");
  expect(await app.submit("exit 3")).toMatchObject({ note: expect.stringContaining("the shell ended") });
  await app.expect({ text: "Back in the program" });
});
