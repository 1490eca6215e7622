import { expect, test } from "vitest";
import { Palpa } from "../../../src/index.ts";
import { fixture } from "../../qt/fixture.ts";
import { PALPA, project } from "../../support/clients.ts";
import { FIXTURES, PATIENT } from "../../support/java-fixtures.ts";
import { recorded, stepsIn } from "../../support/person.ts";

test.for([
  ["Qt widgets", fixture(6, "widgets")],
  ["QML", fixture(6, "quick")],
  ["Swing", FIXTURES.swing],
  ["GTK", FIXTURES.gtk3],
])("what a person does in %s becomes steps that replay", async ([, command]) => {
  const steps = await recorded({ command }, [
    ...['click textbox "Name"', "type Adx", "key BackSpace", "type a", 'click textbox "Password"', "type sesame"],
    ...['click checkbox "Remember"', 'click button "Save"', 'point ~"Saved:"'],
    ...['click menuitem "File"', 'click menuitem "New"', 'point ~"Menu:"'],
    ...['click tab "Table"', 'click row ~"Bo"', 'point ~"Selected:"'],
  ]);
  expect(steps).toEqual([
    expect.stringMatching(/^- fill: .* value: Ada }/),
    expect.stringMatching(/^- fill: .* value: .?\$\{PASSWORD}/),
    expect.stringMatching(/^- check: /),
    expect.stringMatching(/^- click: .*save/i),
    expect.stringMatching(/^- expect: .*Saved: Ada, 6/),
    "- select: { value: File > New }",
    expect.stringMatching(/^- expect: .*Menu: New/),
    '- click: tab "Table"',
    expect.stringMatching(/^- click: .*Bo/),
    expect.stringMatching(/^- expect: .*Selected: Bo/),
  ]);
});

test("what a person does in a page becomes steps that replay", async () => {
  const page = `<style>body > * { position: fixed; left: 0; width: 600px; height: 400px; margin: 0 } body > :not(:first-child) { display: none }</style>
    <input aria-label="Name" onkeydown="if (event.key === 'Enter') { this.hidden = true; go.style.display = 'block' }">
    <button id="go" onclick="out.textContent = 'Hello ' + document.querySelector('input').value; out.style.display = 'block'">Greet</button><p id="out"></p>`;
  const click = "mousemove 300 350 click 1";
  expect(await recorded({ page }, [click, "type Ada", "key Return", click, "mousemove 310 350 key F8"])).toEqual([
    '- fill: { target: textbox "Name", value: Ada }',
    "- press: Enter",
    "- click: id=go",
    "- expect: { text: Hello Ada }",
  ]);
});

test("a frame and the browser's own dialog are recorded too", async () => {
  const page = `<iframe style="position: fixed; inset: 0; width: 100%; height: 100%" srcdoc="<button style='width: 100%; height: 90vh'
    onclick='if (confirm(1)) this.outerHTML = \`<p style=height:90vh>Deleted\`'>Delete</button>"></iframe>`;
  expect(await recorded({ page }, ["mousemove 300 450 click 1", "sleep 1", "key Return", "mousemove 310 450", "key F8"])).toEqual([
    '- click: button "Delete"',
    "- accept: {}",
    "- expect: { text: Deleted }",
  ]);
});

test("what a person types in a shell and in its programs becomes steps that replay", async () => {
  const { at, start } = project({ "ask.sh": 'read -sp "Password: " word; echo; echo "got ${#word}"' });
  await using palpa = new Palpa({ cwd: at("."), settings: PATIENT });
  // The outer terminal is the person's.
  const app = await palpa.open({
    command: `"${process.execPath}" "${PALPA}" record ./job.yaml --command "bash --norc"`,
    driver: "terminal",
  });
  const type = async (value: string, then: string) => {
    await app.type({ value });
    await expect.poll(async () => (await app.read()).text).toMatch(new RegExp(then));
  };
  await app.expect({ matches: "bash-[\\d.]+[$#]" });
  await type("echo $((6*8", "6\\*8");
  await app.press("Backspace");
  await type("7))\n", "42");
  await app.press("F8");
  await type("ls missing\n", "No such file");
  await type("bash ask.sh\n", "Password:");
  await type("sesame\n", "got 6\\n.*[$#]");
  await app.press("F8");
  await app.press("Control+]");
  await app.expect({ exit_code: 0 });
  expect(stepsIn(at("job.yaml"))).toEqual([
    "- submit: echo $((6*7))",
    "- expect: { text: '42' }",
    "- submit: ls missing",
    "- expect: { exit_code: 2 }",
    '- type: { value: "bash ask.sh\\n" }',
    expect.stringMatching(/^- type: .*\$\{PASSWORD}/),
    "- press: Enter",
    "- expect: { text: got 6 }",
  ]);
  expect(await start(["run", "./job.yaml"], { PASSWORD: "sesame" })).toMatchObject({ code: 0 });
});

test("a line that was edited is recorded whole, also if the shell is slow to show it", async () => {
  const { at } = project({ slow: `bind -x '"\\C-t": sleep 2'` });
  await using palpa = new Palpa({ cwd: at("."), settings: PATIENT });
  const app = await palpa.open({
    command: `"${process.execPath}" "${PALPA}" record ./job.yaml --command "bash --norc"`,
    driver: "terminal",
  });
  await app.expect({ matches: "bash-[\\d.]+[$#]" });
  await app.type({ value: ". ./slow; echo bound$?\n" });
  await app.expect({ text: "bound0" });
  await app.type({ value: "echo $((6*" });
  await app.press("Control+T");
  await app.type({ value: "7))\n" });
  await app.expect({ text: "42", timeout_ms: 8000 });
  await app.press("Control+]");
  await app.expect({ exit_code: 0 });
  expect(stepsIn(at("job.yaml")).at(-1)).toBe("- submit: echo $((6*7))");
});
