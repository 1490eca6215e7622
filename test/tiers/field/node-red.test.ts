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
    const [palette, canvas] = ["id=red-ui-palette-container", "id=red-ui-workspace-chart"];
    for (const [name, to_x, to_y] of [
      ["http in", 120, 80],
      ["function", 320, 180],
      ["http response", 520, 280],
    ] as const) {
      await editor.fill("filter nodes", name);
      await editor.drag(`${palette} >> "${name}" [nth=-1]`, canvas, { to_x, to_y });
    }
    await editor.doubleClick(`${canvas} >> "http" [nth=1]`);
    await editor.fill("URL", "/hello");
    await editor.click("Done");
    await editor.doubleClick(`${canvas} >> "function 1"`);
    await editor.fill('textbox ~"Editor content"', CODE);
    await editor.click("Done");
    for (const nth of [1, 2]) await editor.drag(`css=.red-ui-flow-port-output [nth=${nth}]`, `css=.red-ui-flow-port-input [nth=${nth}]`);
    await editor.click("Deploy");
    await editor.expect({ text: "Successfully deployed" });
  },
  async check() {
    expect(await (await fetch(`${url}/flows`)).json()).toContainEqual(expect.objectContaining({ func: CODE }));
    expect(await (await fetch(`${url}/hello`, { signal: AbortSignal.timeout(20_000) })).json()).toEqual({ greeting: "hello" });
  },
});
