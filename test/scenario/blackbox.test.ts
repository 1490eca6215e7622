import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { project } from "../support/clients.ts";
import { serve } from "../support/site.ts";

const site = await serve({
  "/": `<label>Your name <input id="n"></label><input data-testid="short" maxlength="2" placeholder="Initials"><select id="s"><option value="a">One<option value="b">Two</select>
    <p>Save the planet</p><button onclick="say('Saved ' + n.value + ' ' + s.value)">Save changes</button><button>Twin</button><button>Twin</button>
    <li>x<li hidden>y</li><button onclick="say('Hi ' + prompt('Who is it?'))">Ask</button><button onclick="alert('Surprise'); say('Went on')">Startle</button>
    <a href="/other" target="_blank">Popup</a><a href="/file">Download</a><iframe id="f" src="/framed"></iframe>
    <button onclick="fetch('/api').then((reply) => reply.text()).then(say)">Fetch</button>`,
  "/framed": `<button onclick="say('Framed click')">Inside</button>`,
  "/other": "Other page",
  "/file": (_, response) => void response.writeHead(200, { "content-disposition": 'attachment; filename="data.csv"' }).end("1,2"),
});
const click = (selector) => ({ action: "interact", type: "click", selector });
const shows = (target) => ({ action: "assert", kind: "text_visible", target });

/** Each step, and `false` beside one that must fail. */
const STEPS = [
  [{ action: "mock_route", pattern: "**/api", body: { count: 3 } }],
  [{ action: "navigate", url: "${SITE}/", tag: "smoke", unknown: "ignored" }],
  [{ action: "interact", type: "type", selector: "your NAME", value: "${WHO_AUTHORISED}" }],
  [{ action: "interact", type: "type", selector: "testid=short", value: "too long" }],
  [{ action: "interact", type: "select", selector: "#s", value: "b" }],
  [click("save")],
  [shows("saved ada-lovelace B")],
  [shows("${SITE}"), false],
  [click("Twin"), false],
  [{ action: "assert_", kind: "count", target: "css=li", expected: "2" }],
  [{ action: "assert", kind: "count", target: "role=button name=Twin", expected: 3 }, false],
  [{ action: "assert", kind: "url_is", target: `${site.url}/` }],
  [{ action: "expect_dialog", trigger: "Ask", expected_text: "Who", accept_text: "Bo" }],
  [shows("Hi Bo")],
  [click("Startle")],
  [{ action: "wait", selector: "text=Went on" }],
  [click("Fetch")],
  [shows('{"count":3}')],
  [{ action: "unmock_route" }],
  [{ action: "assert", kind: "element_visible", target: "Inside" }, false],
  [{ action: "switch_frame", selector: "#f" }],
  [click("Inside")],
  [shows("Framed click")],
  [{ action: "switch_frame", selector: "" }],
  [{ action: "expect_download", trigger: "Download", expect_name: "data", expect_extension: "csv", save_as: "../got it.csv" }],
  [{ action: "expect_download", trigger: "Download", expect_extension: ".cs" }, false],
  [{ action: "switch_frame", selector: "#nowhere" }],
  [{ action: "switch_frame", selector: "" }],
  [{ action: "assert", kind: "element_visible", target: "role=button Fetch" }],
  [{ action: "assert", kind: "element_visible", target: "role=paragraph" }],
  [shows("Initials"), false],
  [{ action: "expect_popup", trigger: "Popup", expect_url: "/other" }],
  [shows("Other page")],
  [{ action: "switch_tab", index: 0 }],
  [{ action: "snapshot", focus: "#s" }],
  [{ action: "screenshot" }],
  [{ action: "save_state" }],
  [{ action: "reset_session" }],
  [{ action: "load_state" }],
  [{ action: "wait", ms: 1 }],
  [{ action: "navigate", url: "${SITE}/missing" }, false],
  [{ action: "navigate", url: "${SITE}/missing", expect_status: 404 }],
];

test("a ui-blackbox file gives the same step numbers and verdicts as it is, and once imported", async () => {
  const { json, cli, at } = project(
    { "old.json": JSON.stringify({ name: "Old", steps: STEPS.map(([step]) => step) }, undefined, 2) },
    { SITE: site.url, WHO_AUTHORISED: "ada-lovelace" },
  );
  await cli("import", "old.json", "--out", "new.yaml");
  expect(readFileSync(at("new.yaml"), "utf8")).toContain("- select: { target: css=#s, value: b");
  for (const { name, steps } of (await json("run", "old.json", "new.yaml", "--continue-on-fail")).scenarios) {
    expect(name).toBe("Old");
    expect(steps.map(({ index, status }) => [index, status])).toEqual(
      STEPS.map(([, passes], at) => [at + 1, passes === false ? "failed" : "passed"]),
    );
    expect([steps[3].warnings, steps[15].warnings]).toEqual([[expect.stringContaining("dropped")], [expect.stringContaining("Surprise")]]);
    expect(JSON.stringify(steps)).not.toContain("lovelace");
  }
  expect(readFileSync(at(".home/state/downloads/got_it.csv"), "utf8")).toBe("1,2");
  expect((await cli("import", "old.json", "--out", "new.yaml")).stderr).toContain("exists already");
}, 180_000);
