import { chmodSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { fixture } from "../../qt/fixture.ts";
import { project } from "../../support/clients.ts";
import { FIXTURES } from "../../support/java-fixtures.ts";
import { descendantsOf } from "../../support/processes.ts";
import { allowedAfter, leastOf, usage } from "./usage.ts";

const ACTIONS = 10_000;
/** By then the compilers have warmed up and the caches have filled. */
const WARM = 4000;
/** Between collections V8 holds several times what a page keeps, and an amount that differs from run to run. */
const COLLECT = 'gc({ type: "major", execution: "async", flavor: "last-resort" })';

const onForm = (n) =>
  n % 2
    ? [{ action: "fill", target: "Name", value: `word${n}` }, `value="word${n}"`]
    : [{ action: "click", target: 'button "Save"', expect: `~"word${n - 1},"` }, `Saved: word${n - 1}, 0`];
const inShell = (n) => [{ action: "submit", value: `echo $((${n} * 3))` }, `│ ${n * 3}\nexit code 0`];

test.each([
  ["Web", { url: resolve("test/apps/web/index.html") }, onForm],
  ["Qt", { command: fixture(6, "widgets") }, onForm],
  // Through the agent: over AT-SPI the JVM's own ATK wrapper leaks at each call, whoever makes it.
  ["Java", { command: FIXTURES.swing.replace("java ", "java -Xms64m -Xmx64m -XX:+AlwaysPreTouch "), inject: true }, onForm],
  ["Terminal", { command: "bash --norc" }, inShell],
])("%s: 10,000 actions, each right, with flat memory and descriptors", { timeout: 3_600_000 }, async (name, opening, actionAt) => {
  const { mcp, at } = project({ browser: '#!/bin/sh\nexec chromium --js-flags=--expose-gc "$@"\n' }, { PALPA_BROWSER: "./browser" });
  chmodSync(at("browser"), 0o755);
  const { ok, transport } = await mcp();
  await ok("open", opening);
  // A scrollback takes memory until it is full, and costs the most time from then on.
  if (name === "Terminal") await ok("act", { action: "submit", value: "seq 40000" });
  const samples = [];
  for (let n = 1; n <= ACTIONS; n++) {
    const [input, effect] = actionAt(n);
    expect(await ok("act", input)).toContain(effect);
    if (n % 100 !== 0) continue;
    if (name === "Web") await ok("invoke", { script: COLLECT });
    samples.push({ palpa: usage([transport.pid]), app: usage(descendantsOf(transport.pid)) });
  }
  const least = (who, what, upTo) =>
    leastOf(
      samples.slice(upTo / 100 - 20, upTo / 100).map((sample) => sample[who]),
      what,
    );
  const figures = ["palpa", "app"].flatMap((who) =>
    ["megabytes", "descriptors"].map((what) => ({ what, early: least(who, what, WARM), late: least(who, what, ACTIONS) })),
  );
  console.log(`| ${name} | ${figures.map(({ early, late }) => `${early} → ${late}`).join(" | ")} |`);
  for (const { what, early, late } of figures) expect(late).toBeLessThanOrEqual(allowedAfter(early, what));
});
