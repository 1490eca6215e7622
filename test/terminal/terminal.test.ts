import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import sharp from "sharp";
import { afterAll, describe, expect, test, vi } from "vitest";
import { Screen } from "../../src/drivers/terminal/screen.ts";
import { Palpa } from "../../src/index.ts";
import { project } from "../support/clients.ts";
import { isAlive } from "../support/processes.ts";
import { endTmuxServer } from "./tmux.ts";

const settings = { timeout_ms: 30_000, hang_ms: 30_000 };
const palpa = new Palpa({ settings });
afterAll(async () => {
  await palpa.close();
  endTmuxServer();
});
let count = 0;

describe.each([
  ["a pty", false],
  ["tmux", true],
])("in %s", (_, lasting) => {
  const run = (command, more = {}) =>
    palpa.open({ command, driver: "terminal", as: `t${++count}`, lasting: lasting || undefined, ...more });

  test("a key waits while one full-screen program hands the terminal to another", async () => {
    const source = `import os, termios, time, tty
cooked = termios.tcgetattr(0); say = lambda text: os.write(1, text.encode())
tty.setraw(0); say("\\x1b[?1049hEditor"); os.read(0, 1); say("\\x1b[?1049lwritten"); termios.tcsetattr(0, termios.TCSANOW, cooked)
time.sleep(0.4); tty.setraw(0); say("\\x1b[?1049hMenu"); say(" got " + os.read(0, 1).decode()); time.sleep(60)`;
    const app = await run("python3 app.py", { cwd: project({ "app.py": source }).cwd });
    await app.expect({ text: "Editor" });
    await app.press("q");
    await app.press("c");
    await app.expect({ text: "Menu got c", timeout_ms: 3000 });
  });

  test("a full-screen program that pauses in the middle of its answer is waited for", async () => {
    const source = `import os, time, tty
tty.setraw(0); say = lambda text: os.write(1, text.encode())
say("\\x1b[?1049hTask"); os.read(0, 1); say(" flashes"); time.sleep(0.4); say(" done"); os.read(0, 1)`;
    const app = await run("python3 app.py", { cwd: project({ "app.py": source }).cwd });
    await app.expect({ text: "Task" });
    await app.press("y");
    await app.expect({ text: "done", timeout_ms: 0 });
  });

  test("an arrow key is sent in the mode that the key before it has left", async () => {
    const source = `import os, tty
tty.setraw(0); say = lambda text: os.write(1, text.encode())
say("\\x1b[?1049hName"); os.read(0, 1); say("\\x1b[?1h"); say(" got " + os.read(0, 3)[1:].decode()); os.read(0, 1)`;
    const app = await run("python3 app.py", { cwd: project({ "app.py": source }).cwd });
    await app.expect({ text: "Name" });
    await app.press("Enter ArrowLeft");
    await app.expect({ text: "got OD", timeout_ms: 1000 });
  });

  test("a full-screen program that dozes between its reads, and has the mouse off meanwhile, is waited for", async () => {
    const source = `import os, time, tty
tty.setraw(0); say = lambda text: os.write(1, text.encode())
say("\\x1b[?1049h\\x1b[?1000hEdit"); os.read(0, 1); say("\\x1b[?1000l editing")
time.sleep(0.6); os.read(0, 1); say(" saved"); time.sleep(0.5); say("\\x1b[?1000h"); os.read(0, 20); say(" clicked"); time.sleep(60)`;
    const app = await run("python3 app.py", { cwd: project({ "app.py": source }).cwd });
    await app.expect({ text: "Edit" });
    await app.press("e");
    expect(JSON.stringify((await app.press("Enter")).changes)).toContain("saved");
    await app.click('~"saved"', { expect: '~"clicked"' });
  });

  test("a full-screen program that drops what is typed ahead gets every key, and the press of a click", async () => {
    const source = `import curses
def main(screen):
    curses.mousemask(-1); curses.mouseinterval(0); screen.addstr("Keys:")
    while True:
        key = screen.getch()
        if key != curses.KEY_MOUSE: screen.addstr(chr(key))
        elif curses.getmouse()[4] & curses.BUTTON1_PRESSED: screen.addstr(" pressed")
        curses.flushinp()
curses.wrapper(main)`;
    const app = await run("python3 app.py", { cwd: project({ "app.py": source }).cwd });
    await app.expect({ text: "Keys:" });
    await app.type("mkdir");
    await app.press("a b");
    await app.click('~"Keys"');
    await app.expect({ text: "Keys:mkdirab pressed", timeout_ms: 2000 });
  });

  test("clicks and drags from one cell are too far apart in time to be a double click", async () => {
    const source = `import os, time, tty
tty.setraw(0); os.write(1, b"\\x1b[?1000h\\x1b[?1006hCell"); last = 0
while report := os.read(0, 99):
    if b"M" in report: os.write(1, b" double" if time.time() - last < 0.5 else b" single"); last = time.time()`;
    const app = await run("python3 app.py", { cwd: project({ "app.py": source }).cwd });
    for (let clicks = 0; clicks < 2; clicks++) await app.click('~"Cell"');
    await app.drag('~"Cell"', '~"single single"');
    await app.click('~"Cell"');
    await app.expect({ text: "Cell single single single single", timeout_ms: 2000 });
  });

  test("a key after Escape is not read as that key with Alt", async () => {
    const source = `import os, select, tty
tty.setraw(0); os.write(1, b"Keys:")
while key := os.read(0, 1):
    if key == b"\\x1b": key = b"Alt+" if select.select([0], [], [], 0.05)[0] else b"Esc,"
    os.write(1, key)`;
    const app = await run("python3 app.py", { cwd: project({ "app.py": source }).cwd });
    await app.expect({ text: "Keys:" });
    await app.press("Escape x");
    expect((await app.read()).text).toContain("Keys:Esc,x");
  });

  test("the reply to Escape has what a curses program does with it", async () => {
    const source = `import curses
def main(screen):
    screen.addstr("Editing")
    while True: screen.getch() == 27 and screen.addstr(1, 0, "Main Menu")
curses.wrapper(main)`;
    const app = await run("python3 app.py", { cwd: project({ "app.py": source }).cwd });
    await app.expect({ text: "Editing" });
    await app.press("Escape");
    await app.expect({ text: "Main Menu", timeout_ms: 0 });
  });

  test("the end of the output is there when a program exits fast", async () => {
    for (let round = 0; round < 8; round++) {
      await using app = await run("seq 20000");
      await app.expect({ exit_code: 0 });
      expect((await app.snapshot()).text).toMatch(/│ 19999\n {2}│ 20000$/);
    }
  });

  test.each(["bash --norc", "dash"])("submit in %s gives the output and the exit code", async (shell) => {
    await using app = await run(shell);
    expect(await app.submit("echo one; echo two >&2; (exit 7)")).toMatchObject({ output: "one\ntwo", exit_code: 7 });
    await app.expect({ exit_code: 7 });
    expect(await app.submit(`printf %s ${"x".repeat(200)}; # a comment;`)).toMatchObject({ output: "x".repeat(200), exit_code: 0 });
    expect((await app.submit("for n in 1 2; do\necho line$n\ndone")).output).toMatch(/^(> )*line1\nline2$/);
    expect((await app.submit("seq 3000")).output).toBe(Array.from({ length: 3000 }, (__, n) => n + 1).join("\n"));
    expect((await app.read({ limit: 3 })).text).toMatch(/^\S+ echo one; .*\none\ntwo\n$/);
    expect(await app.submit("exit 4")).toMatchObject({ exit_code: 4 });
  });

  test("the echo of a command is not its output", async () => {
    await using app = await run("bash --norc");
    await app.type("true needle\n");
    await expect(app.expect({ text: "needle", timeout_ms: 200 })).rejects.toMatchObject({ code: "expectation_failed" });
    await expect(app.type("true haystack\n", { expect: '~"haystack"', timeout_ms: 200 })).rejects.toMatchObject({
      code: "expectation_failed",
    });
    await app.type("echo needle\n");
    await app.expect({ text: "needle" });
    await app.submit("clear");
    await app.expect({ text: "needle", not: true });
  });

  test("close ends a job that ignores a hang-up", async () => {
    const app = await run("bash --norc");
    const job = Number((await app.submit("trap '' HUP; sleep 600 & echo $!")).output?.split("\n").at(-1));
    expect(isAlive(job)).toBe(true);
    await app.close();
    await expect.poll(() => isAlive(job), { timeout: 10_000 }).toBe(false);
  });

  test("keys, pastes and clicks arrive in the form that the program asked for", async () => {
    await using app = await run("node test/apps/terminal/fixture.mjs");
    await app.expect({ text: "Ready" });
    const sent = {
      ArrowUp: "\\u001bOA",
      F5: "\\u001b[15~",
      "Control+ArrowLeft": "\\u001b[1;5D",
      "Alt+x": "\\u001bx",
      "Control+A": "\\u0001",
      "Shift+Tab": "\\u001b[Z",
    };
    for (const [key, bytes] of Object.entries(sent)) await app.press(key, { expect: `~${JSON.stringify(`Got "${bytes}"`)}` });
    for (const character of "ż;") await app.type(character, { expect: `~${JSON.stringify(`Got "${character}"`)}` });
    await app.click("Wide");
    await app.expect({ text: "Wide clicked at 10 by 0" });
    await app.rightClick('"[ 日本 Wide ]" >> 日本');
    await app.expect({ text: "Wide clicked at 5 by 2" });
  });

  test("a resize reaches the program", async () => {
    await using app = await run("bash --norc");
    await app.window("resize", "100x30");
    expect((await app.submit("stty size")).output).toBe("30 100");
    await expect(app.window("resize", "1280x720")).rejects.toMatchObject({ code: "bad_input" });
    await expect(app.click("30 100")).rejects.toMatchObject({ code: "unsupported" });
  });
});

const run = (command, more = {}) => palpa.open({ command, driver: "terminal", as: `t${++count}`, ...more });

test("a full-screen program is waited for until it draws, and its words are set apart by their background", async () => {
  const draw = String.raw`printf "\033[?1049h"; sleep 0.2; printf "F1\033[7mHelp\033[0mF2\033[7mSetup\033[0m [ Save ] [ Quit ]"; cat`;
  await using app = await run(`sh -c '${draw}'`);
  expect(app.opened.text).toContain("F1HelpF2Setup");
  expect((await app.find("Setup")).matches).toMatchObject([{ props: { column: "9" } }]);
  expect((await app.find("[ Save ]")).matches).toMatchObject([{ props: { column: "15" } }]);
  expect((await app.find("Set")).matches).toEqual([]);
  await app.expect('text ~"Quit"', { count: 1, timeout_ms: 0 });
});

test("an echo is no output where it wraps, or where it is shown again after being typed ahead", async () => {
  const { at, write } = project();
  await using app = await run("bash --norc");
  await app.type(`true ${"x ".repeat(50)}needle\n`);
  await app.type(`until [ -e '${at("go")}' ]; do sleep 0.02; done\n`);
  await app.type("expr 6000 + 7 # haystack\n");
  write("go", "");
  await app.expect("6007");
  expect((await app.read()).text.match(/needle|haystack/g)).toEqual(["needle", "haystack", "haystack"]);
  for (const text of ["needle", "haystack"]) {
    await app.expect({ text, not: true, timeout_ms: 0 });
    expect((await app.find(`~"${text}"`)).total).toBe(0);
  }
});

test("old commands leave no marks behind, each of which would slow every scroll", async () => {
  using marking = vi.spyOn(Screen.prototype, "mark");
  await using app = await run("bash --norc");
  const marksAfter = async (commands) => {
    for (let n = 0; n < commands; n++) await app.submit("true");
    return marking.mock.results.filter(({ value }) => !value.isDisposed).length;
  };
  expect(await marksAfter(520)).toBeGreaterThanOrEqual(await marksAfter(50));
});

test("submit waits for a shell whose start-up and prompt are slow", async () => {
  const { at } = project({ rc: "sleep 1.5; PROMPT_COMMAND='sleep 0.2'" });
  await using app = await run(`bash --rcfile '${at("rc")}'`);
  for (const code of [3, 4]) expect(await app.submit(`echo out; (exit ${code})`)).toMatchObject({ output: "out", exit_code: code });
});

test("text of several lines is pasted where the program asks for that", async () => {
  await using app = await run("node test/apps/terminal/fixture.mjs");
  await app.expect({ text: "Ready" });
  await app.type("a\nb");
  await app.expect({ text: 'Got "\\u001b[200~a\\rb\\u001b[201~"' });
});

test("more input than the pty holds is all delivered", async () => {
  await using app = await run("sh -c 'cat | wc -c'");
  await app.type(`${"x".repeat(99)}\n`.repeat(2000));
  await app.press("Control+D");
  await app.expect({ text: "200000", exit_code: 0 });
});

test("wide characters, emoji and invalid UTF-8 come out right, and escape sequences do not", async () => {
  await using app = await run(String.raw`printf '日本😀x\n\377ok\n\033]52;c;aGk=\007\033]2;a\033[31mb\007\033[7mchosen\033[m plain\n'`);
  await app.expect({ exit_code: 0 });
  expect((await app.find("x")).matches[0].props).toEqual({ row: "1", column: "7" });
  const { text } = await app.snapshot();
  expect(text).toMatch(/│ 日本😀x\n {2}│ �ok\n {2}│ .*chosen plain {2}← highlighted=chosen$/);
  expect(text).not.toMatch(/aGk|[^\P{Cc}\n]/u);
});

test("text that is highlighted is selected", async () => {
  await using app = await run(String.raw`printf 'Rent\n\033[7m 2 Dentist \033[m\n\033[7mYes\033[m No\n'`);
  await app.expect({ exit_code: 0 });
  for (const target of ["Dentist", '~"2 Dent"', "Yes"]) await app.expect(target, { state: "selected", timeout_ms: 0 });
  for (const target of ["Rent", "No", "Yes No"]) await app.expect(target, { state: "selected", not: true, timeout_ms: 0 });
  await expect(app.expect('~"Dentist" [highlighted]', { state: "gone" })).rejects.toMatchObject({ code: "bad_input" });
  await expect(app.expect('"Dentist" [highlighted]', { state: "gone" })).rejects.toMatchObject({ code: "bad_input" });
});

test.each(["7", "44"])("in a dialog of style %s, what differs from the dialog is selected", async (style) => {
  const rows = ["┌──────────────┐", "│ Quit now?    │", String.raw`│ <Yes>  \033[m<No>\033[${style}m  │`, "└──────────────┘"];
  await using app = await run(`printf '${rows.map((row) => String.raw`  \033[${style}m${row}\033[m Rent\n`).join("")}'`);
  await app.expect({ exit_code: 0 });
  await app.expect("No", { state: "selected", timeout_ms: 0 });
  for (const target of ["Yes", "Quit now?", "Rent"]) await app.expect(target, { state: "selected", not: true, timeout_ms: 0 });
});

test("a click is answered after curses has waited for a second one", async () => {
  const script = `import curses
def main(screen):
    curses.mousemask(curses.ALL_MOUSE_EVENTS); screen.addstr(0, 0, "Options")
    while screen.getch() == curses.KEY_MOUSE: screen.addstr(1, 0, "Preferences")
curses.wrapper(main)`;
  await using app = await run(`python3 -c '${script}'`);
  await app.expect({ text: "Options" });
  expect(JSON.stringify((await app.click("Options")).changes)).toContain("Preferences");
});

test("a bar in the colour of the title's is highlighted in a low terminal too", async () => {
  await using app = await run(String.raw`printf '\033[44mTitle\033[K\033[m\nRent\n\033[44mDentist\033[K\033[m\n'`, { viewport: "90x14" });
  await app.expect({ exit_code: 0 });
  await app.expect("Dentist", { state: "selected", timeout_ms: 0 });
});

test("a selection that moves by the colour of its text alone is a change", async () => {
  await using app = await run(
    String.raw`bash -c 'printf "\033[32mRent\033[m \033[44m|\033[m\nDentist\n"; read -sn1; printf "\033[HRent\n\033[32mDentist\033[m\n"; read'`,
  );
  await app.expect({ text: "Dentist" });
  expect((await app.snapshot()).text).not.toContain("highlighted");
  expect((await app.press("j")).changes.changed.join()).toMatch(/Rent.*Dentist.*restyled/);
});

test("a screenshot has the screen's colours", async () => {
  await using app = await run(String.raw`printf '\033[48;2;200;10;20m    \033[m text'`);
  await app.expect({ exit_code: 0 });
  const picture = sharp(Buffer.from((await app.screenshot()).data ?? "", "base64"));
  expect([...(await picture.extract({ left: 10, top: 8, width: 1, height: 1 }).raw().toBuffer())].slice(0, 3)).toEqual([200, 10, 20]);
});

test("a flood leaves palpa answering, and offsets stay right after the scrollback has overflowed", async () => {
  await using flood = await run("yes flooding");
  expect((await flood.press("a")).settled).toBe(false);
  await using app = await run("seq 100000");
  await app.expect({ exit_code: 0 });
  expect((await app.read({ offset: 99_990, limit: 2 })).text).toBe("99991\n99992\n");
  expect((await app.read({ limit: 1 })).lost).toBeGreaterThan(50_000);
  await flood.press("Control+C");
  await expect
    .poll(async () => (await palpa.call("apps", {})).apps.find(({ name }) => name === flood.name)?.status)
    .toBe("was ended by SIGINT");
});

test("a shell that is killed in the middle of a command is told", async () => {
  await using app = await run("bash --norc");
  await expect(app.submit("kill -9 $$")).rejects.toMatchObject({ code: "app_gone", message: expect.stringContaining("SIGKILL") });
});

test("a stopped program is told, and close ends every job", async () => {
  const app = await run("bash --norc");
  const job = Number((await app.submit("(trap '' HUP TERM; exec sleep 600) & echo $!")).output?.split("\n").at(-1));
  process.kill(app.opened.pid ?? 0, "SIGSTOP");
  await expect(app.submit("echo never")).rejects.toMatchObject({ code: "app_hung" });
  await app.close();
  await vi.waitFor(() => expect([job, app.opened.pid].filter(isAlive)).toEqual([]));
});

test("a long command becomes a task, takes a password that is not recorded, and can be interrupted", async () => {
  const { mcp, at } = project();
  const { ok } = await mcp();
  await ok("open", { command: "bash --norc" });
  expect(await ok("act", { action: "submit", value: "read -s -p 'Word: ' x; echo got ${#x}; sleep 600", timeout_ms: 100 })).toContain(
    "task t1 is running",
  );
  await ok("expect", { text: "Word:" });
  await ok("act", { action: "submit", value: "tiger-lily" });
  await ok("expect", { text: "got 10" });
  expect(await ok("task")).toContain("task t1 is running");
  await ok("act", { action: "press", value: "Control+C" });
  expect(await ok("task", { id: "t1" })).toMatch(/got 10[\s\S]*exit code 130/);
  await ok("scenario", { action: "save", name: "./saved.yaml" });
  expect(readFileSync(at("saved.yaml"), "utf8")).toMatch(/^(?![\s\S]*tiger)[\s\S]*submit: \$\{PASSWORD\}/);
});

test("the examples for vim, less and whiptail pass", async () => {
  const { cwd, start } = project();
  const { stdout } = await start(["run", resolve("examples/terminal")], { WORK: cwd });
  expect(stdout).toMatch(/3 passed, 0 failed\n$/);
});

test.each([
  { target: 'button "Yes"', state: "gone" },
  { target: "dialog", count: 0 },
  { target: "id=yes", state: "gone" },
  { target: "class=yes", state: "gone" },
  { target: "Yes", state: "disabled", not: true },
  { event: "dialog", not: true },
  { event: "app_error", not: true },
])("%j could not fail in a terminal, and is refused", async (claim) => {
  const app = await palpa.open({ command: "sh -c 'echo Sure? Yes No; cat'", driver: "terminal", as: "asking" });
  await app.expect("Yes");
  await expect(app.expect({ ...claim, timeout_ms: 0 })).rejects.toThrow(/terminal|tells no such state|no uncaught errors/);
});
