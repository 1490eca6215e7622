import { execFileSync } from "node:child_process";
import { expect } from "vitest";
import { fieldJob, installed } from "./job.ts";
import { loopback } from "./server.ts";

const { port, url, start } = await loopback();
const tiddlywiki = installed("npm/node_modules/tiddlywiki/tiddlywiki.js");

fieldJob("TiddlyWiki: write a tagged note with a field, find it, and revise it", {
  prepare(folder) {
    execFileSync(process.execPath, [tiddlywiki, folder, "--init", "server"]);
    return start([process.execPath, tiddlywiki, folder, "--listen", `port=${port}`, "host=127.0.0.1"], folder);
  },
  async work(palpa) {
    const wiki = await palpa.open(url);
    await wiki.click("new tiddler");
    await wiki.fill("textbox [focused]", "Beans");
    await wiki.submit("tag name", "garden");
    await wiki.fill("Type the text for this tiddler", "Sow in May.");
    await wiki.fill("field name", "bed");
    await wiki.fill("field value", "north");
    await wiki.click('button [title~"Add the new field"]');
    await wiki.click('button ~"Confirm changes"');
    await wiki.expect('heading "Beans"');
    await wiki.click('button ~"close all"');
    await wiki.fill("searchbox", "Beans");
    await wiki.click('link "Beans" [nth=1]');
    await wiki.click('button ~"Edit this tiddler"');
    await wiki.type("Type the text for this tiddler", " Pick in July.");
    await wiki.click('button ~"Confirm changes"');
    await wiki.expect({ event: "request", method: "PUT", url: "**/tiddlers/Beans", status: 204, text: "Pick in July" });
  },
  async check() {
    const note = await (await fetch(`${url}/recipes/default/tiddlers/Beans`)).json();
    expect(note).toMatchObject({ text: "Sow in May. Pick in July.", tags: "garden", fields: { bed: "north" } });
  },
});
