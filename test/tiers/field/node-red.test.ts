import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { fieldJob, installed } from "./job.ts";
import { loopback } from "./server.ts";

const { port, url, start } = await loopback();
const CODE = 'if (msg.req) {\n    msg.payload = { greeting: "hello" };\n}\nreturn msg;';

fieldJob("Node-RED: wire up an HTTP endpoint with a function, and deploy it", {
  prepare(folder) {
    const settings = {
      uiHost: "127.0.0.1",
      flowFile: "flows.json",
      telemetry: { enabled: false, updateNotification: false },
      externalModules: { palette: { allowInstall: false } },
      editorTheme: { tours: false, palette: { catalogues: [] } },
    };
    writeFileSync(join(folder, "settings.js"), `module.exports = ${JSON.stringify(settings)}`);
    return start([process.execPath, installed("npm/node_modules/node-red/red.js"), "--userDir", folder, "--port", port], folder);
  },
  async work(palpa) {
    const editor = await palpa.open(url);
    const canvas = "id=red-ui-workspace-chart";
    await editor.drag("http in", canvas, { to_x: 120, to_y: 80 });
    // The first of that name is the heading of its category.
    await editor.drag('generic "function" [nth=2]', canvas, { to_x: 320, to_y: 180 });
    await editor.drag("http response", canvas, { to_x: 520, to_y: 280 });
    await editor.doubleClick(`${canvas} >> "http" [nth=1]`);
    await editor.fill("URL", "/hello");
    await editor.click("Done");
    await editor.doubleClick(`${canvas} >> "function 1"`);
    await editor.fill('textbox ~"Editor content"', CODE);
    await editor.click("Done");
    for (const nth of [1, 2]) await editor.drag(`css=.red-ui-flow-port-output [nth=${nth}]`, `css=.red-ui-flow-port-input [nth=${nth}]`);
    await editor.click("Deploy");
    await editor.expect({ event: "request", method: "POST", url: "/flows", text: "greeting" });
    await editor.expect({ text: "Successfully deployed" });
  },
  async check() {
    expect(await (await fetch(`${url}/flows`)).json()).toContainEqual(expect.objectContaining({ func: CODE }));
    expect(await (await fetch(`${url}/hello`, { signal: AbortSignal.timeout(20_000) })).json()).toEqual({ greeting: "hello" });
  },
});
