// phpLiteAdmin, as Debian ships it: a web application that knows nothing of palpa.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { project, served } from "../support/clients.ts";

async function admin() {
  const own = project({
    "site/index.php": readFileSync("/usr/share/phpliteadmin/phpliteadmin.php"),
    "site/phpliteadmin.config.php": '<?php $password = "brew-it"; $directory = ".";',
  });
  const sql = (query) => execFileSync("sqlite3", [own.at("site/shop.db"), query], { encoding: "utf8" }).trim();
  sql("create table tea(name text, price integer); insert into tea values ('Assam', 4)");
  return { ...own, sql, url: await served(["php", "-S", "127.0.0.1:0", "-t", own.at("site")], {}, "stderr") };
}

test.each([
  ["the older protocol", "legacy"],
  ["the newest protocol", { pin: "2026-07-28" }],
])("the MCP client logs in and adds a row, in %s", async (_, protocol) => {
  const { mcp, url, sql } = await admin();
  const { ok } = await mcp([], protocol);
  const [, password] = /textbox "Password:" (@e\d+)/.exec(await ok("open", { url })) ?? [];
  const replies = [await ok("act", { action: "submit", target: password, value: "brew-it" })];
  replies.push(await ok("act", { action: "click", target: 'row ~"tea" >> link "Insert"' }));
  const steps = `
    - fill: { target: 'row ~"name" >> textbox', value: Gyokuro 玉露 }
    - fill: { target: 'row ~"price" >> textbox', value: 12 }
    - click: button "Insert"
    - expect: { text: 1 row(s) inserted }`;
  replies.push(await ok("run", { steps }));
  expect(sql("select * from tea")).toBe("Assam|4\nGyokuro 玉露|12");
  expect(replies.join()).not.toContain("brew-it");
});

test("the CLI logs in and deletes a row", async () => {
  const { cli, url, sql } = await admin();
  sql("insert into tea values ('Sencha', 6)");
  const calls = [
    ["open", url],
    ["submit", "Password", "brew-it"],
    ["click", 'row ~"tea" >> Browse'],
    ["click", 'row ~"Assam" >> link "Delete"'],
    ["click", 'button "Confirm"'],
  ];
  for (const words of calls) expect(await cli(...words)).toMatchObject({ code: 0, stderr: "" });
  expect(sql("select * from tea")).toBe("Sencha|6");
});
