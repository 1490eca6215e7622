import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { installedChromium } from "../../src/drivers/web/browsers.ts";
import { folderWith } from "../support/clients.ts";

const FOLDER = process.arch === "arm64" ? "chrome-linux-arm64" : "chrome-linux64";

/** Opens a page on a machine whose only `chromium` is Ubuntu's stub, and whose downloads come from a local server. */
async function openWithNoBrowser(status: number) {
  const { cwd } = folderWith({
    "bin/chromium": "#!/bin/sh\necho 'This needs the snap.' >&2\nexec /snap/bin/chromium\n",
    [`${FOLDER}/chrome`]: `#!/bin/sh\nPATH='${process.env.PATH}' exec '${installedChromium({ env: process.env, cwd: "." })}' "$@"\n`,
    "ffmpeg-linux": "#!/bin/sh\n",
    "page.html": "<h1>Installed</h1>",
    "open.mjs": `import { open } from ${JSON.stringify(resolve("dist/index.js"))};
      await open({ url: "page.html" }, { onProgress: console.log, settings: { open_timeout_ms: 80000, hang_ms: 30000 } }).then(
        (app) => (console.log(app.opened.text), app.close()), (error) => console.log(error.code, error.message))`,
  });
  for (const program of ["bin/chromium", `${FOLDER}/chrome`]) chmodSync(join(cwd, program), 0o755);
  execFileSync("python3", ["-m", "zipfile", "-c", "browser.zip", FOLDER, "ffmpeg-linux"], { cwd });
  const zip = readFileSync(join(cwd, "browser.zip"));
  const server = createServer((_, response) =>
    response.writeHead(status, { "content-length": status === 200 ? zip.length : 0 }).end(status === 200 ? zip : ""),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const env = {
    PATH: join(cwd, "bin"),
    PALPA_HOME: join(cwd, "home"),
    PLAYWRIGHT_BROWSERS_PATH: join(cwd, "browsers"),
    PLAYWRIGHT_DOWNLOAD_HOST: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    PALPA_BROWSER: "chromium",
  };
  return (await promisify(execFile)(process.execPath, ["open.mjs"], { cwd, env })).stdout;
}

test("with no browser, open downloads one and tells its progress", async () => {
  expect(await openWithNoBrowser(200)).toMatch(/Downloading Chromium: 100%.*heading "Installed"/s);
});

test("a download that fails says why", async () => {
  expect(await openWithNoBrowser(403)).toMatch(/missing_dependency .*could not be downloaded: .*403.*127\.0\.0\.1/);
});
