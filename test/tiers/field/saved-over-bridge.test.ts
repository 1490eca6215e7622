import { readFileSync } from "node:fs";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { project } from "../../support/clients.ts";

const [SWINGSET] = globSync("/usr/lib/jvm/*/demo/jfc/SwingSet2/SwingSet2.jar", { absolute: true });

test("a scenario that was saved over the bridge, with palpa's own selectors, replays by the agent", { timeout: 600_000 }, async () => {
  const { mcp, at, write, json } = project({}, { PALPA_TIMEOUT_MS: "60000" });
  const { ok } = await mcp();
  await ok("open", { command: `java -jar ${SWINGSET}`, inject: false });
  for (const [action, selector, value] of [
    ["click", 'button "JTable demo"'],
    ["click", 'row ~"Lara Bunni" >> cell "Bunni"'],
    ["check", 'checkbox "Column selection"'],
    ["select", "combobox [nth=1]", "Single"],
    ["click", 'button "JTree demo"'],
    ["expand", 'treeitem "Jazz"'],
    ["click", 'treeitem "Chet Baker"'],
    ["click", 'button "JEditorPane HTML demo"'],
    ["focus", "textbox [multiline] [nth=1]"],
    ["click", 'button "JOptionPane demo"'],
    ["click", 'button "Show Input Dialog"'],
    ["fill", "dialog >> textbox", "Metropolis"],
    ["click", 'button "OK"'],
  ]) {
    await ok("expect", { target: selector });
    const [target] = /@e\d+/.exec(await ok("find", { target: selector })) ?? [];
    await ok("act", { action, target, value });
  }
  await ok("expect", { text: "Metropolis: That was a pretty good movie!" });
  await ok("scenario", { action: "save", name: at("bridge.yaml") });
  await ok("close");
  // The bridge was once the default, so such a file does not name it.
  write("agent.yaml", readFileSync(at("bridge.yaml"), "utf8").replace(/,?\s*inject: false/, ""));
  const [{ status, steps }] = (await json("run", "agent.yaml")).scenarios;
  expect(steps[0].reply).toContain("route: agent");
  expect({ status, error: steps.find(({ error }) => error)?.error.message }).toEqual({ status: "passed" });
});
