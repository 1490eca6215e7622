import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { fieldJob, installed } from "./job.ts";
import { loopback } from "./server.ts";

const { port, url, start } = await loopback();
const CODE = "def double(n):\n    return [n] * 2\n\nsum(double(21))";

fieldJob("JupyterLab: write a notebook, run it, and save it under a name", {
  prepare(folder) {
    const flags = [
      ...[
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        `--port=${port}`,
        "--ServerApp.port_retries=0",
        "--IdentityProvider.token=plum-river",
      ],
      ...["--LabApp.news_url=", "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate", "--LabApp.extension_manager=readonly"],
    ];
    return start([installed("jupyter/bin/jupyter-lab"), ...flags], folder, { PATH: `${installed("jupyter/bin")}:${process.env.PATH}` });
  },
  options: { env: { LAB_TOKEN: "plum-river" } },
  async work(palpa) {
    const lab = await palpa.open(`${url}/lab`);
    await lab.submit("Password or token", "plum-river");
    await lab.expect('tab ~"Launcher"');
    await lab.select({ value: "File > New > Notebook" });
    await lab.click('button ~"Select Kernel"');
    await lab.expect({ text: "| Idle" });
    await lab.fill("textbox [multiline]", CODE);
    await lab.press("Shift+Enter");
    await lab.expect({ text: "42" });
    await lab.select("Cell type", "Markdown");
    await lab.fill("textbox [multiline] [nth=2]", "# The answer");
    await lab.press("Control+Enter");
    await lab.expect('heading ~"The answer"');
    await lab.select({ value: "File > Rename Notebook…" });
    await lab.fill("dialog >> textbox", "answer.ipynb");
    await lab.click('dialog >> button ~"Rename"');
    await lab.press("Control+S");
    await lab.expect({ event: "request", method: "PUT", url: "answer.ipynb", status: 200 });
  },
  check(folder) {
    const [code, note] = JSON.parse(readFileSync(join(folder, "answer.ipynb"), "utf8")).cells;
    expect([code.source.join(""), code.outputs[0].data["text/plain"]]).toEqual([CODE, ["42"]]);
    expect(note).toMatchObject({ cell_type: "markdown", source: ["# The answer"] });
  },
});
