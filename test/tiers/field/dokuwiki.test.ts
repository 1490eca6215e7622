import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { fieldJob } from "./job.ts";
import { loopback } from "./server.ts";

const { port, url, start } = await loopback();
const DATA = "attic cache index locks log media media_attic media_meta meta pages tmp".split(" ");

fieldJob("DokuWiki: log in, write and revise a page, and add a user", {
  options: { env: { WIKI_PASSWORD: "plum-river" } },
  prepare(folder) {
    for (const name of DATA) mkdirSync(join(folder, "data", name), { recursive: true });
    const settings = { savedir: join(folder, "data"), useacl: 1, superuser: "@admin", updatecheck: 0, dnslookups: 0, autopasswd: 0 };
    const files = {
      "prepend.php": `<?php define('DOKU_CONF', '${folder}/');`,
      "local.php": `<?php ${Object.entries(settings)
        .map(([name, value]) => `$conf['${name}'] = ${JSON.stringify(value)};`)
        .join(" ")}`,
      "acl.auth.php": "*\t@ALL\t1\n*\t@user\t8\n",
      "users.auth.php": `ada:${createHash("md5").update("plum-river").digest("hex")}:Ada:ada@example.org:admin,user\n`,
    };
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
    return start(["php", "-d", `auto_prepend_file=${folder}/prepend.php`, "-S", `127.0.0.1:${port}`, "-t", "/usr/share/dokuwiki"], folder);
  },
  async work(palpa) {
    const wiki = await palpa.open(`${url}/doku.php`);
    await wiki.click("Log In");
    await wiki.fill("Username", "ada");
    await wiki.submit("Password", "plum-river");
    await wiki.click("Create this page");
    await wiki.fill("id=wiki__text", "====== Garden ======\nWater the beans.\n");
    await wiki.fill("Edit summary", "first draft");
    await wiki.click("Preview");
    await wiki.expect('heading "Garden"');
    await wiki.click("Save");
    await wiki.click("Edit this page");
    await wiki.press("Control+End");
    await wiki.type("id=wiki__text", "Pick the peas.");
    await wiki.check("Minor Changes");
    await wiki.click("Save");
    await wiki.expect({ event: "request", method: "POST", text: "Pick the peas" });
    await wiki.click("Admin");
    await wiki.click("User Manager");
    await wiki.fill("id=add_userid", "bo");
    await wiki.fill("id=add_userpass", "plum-river");
    await wiki.fill("id=add_userpass2", "plum-river");
    await wiki.fill("id=add_username", "Bo Lind");
    await wiki.fill("id=add_usermail", "bo@example.org");
    await wiki.click('button "Add"');
    await wiki.expect('row ~"Bo Lind"');
  },
  check(folder) {
    expect(readFileSync(join(folder, "data/pages/start.txt"), "utf8")).toBe("====== Garden ======\nWater the beans.\nPick the peas.");
    expect(readFileSync(join(folder, "users.auth.php"), "utf8")).toMatch(/^bo:.+:Bo Lind:bo@example.org:/m);
  },
});
