// The apps that have faults planted in them: one small app in four toolkits, and two real programs.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { InputOf } from "../dist/index.js";

export interface PlantedApp {
  opening: InputOf<"open">;
  /** The faults that need one step or two, and those that need more. */
  shallow: string[];
  deep: string[];
  isReal?: boolean;
}

/** TiddlyWiki would fetch its plugins from another host. */
const OWN_ORIGIN_ONLY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:";

const folder = resolve("bench/planted");
const planted = (name: string): string => readFileSync(join(folder, name), "utf8");

function emptyWiki(work: string): string {
  const home = resolve("bench/node_modules/tiddlywiki");
  const render = ["--output", work, "--render", "$:/core/save/all", "wiki.html", "text/plain"];
  execFileSync(process.execPath, [join(home, "tiddlywiki.js"), join(home, "editions/empty"), ...render]);
  return readFileSync(join(work, "wiki.html"), "utf8");
}

/** Builds and serves the apps. `work` is a folder that goes when they are disposed of. */
export async function plantedApps(): Promise<{ apps: Record<string, PlantedApp>; work: string } & Disposable> {
  const work = mkdtempSync(join(tmpdir(), "planted-"));
  execFileSync("javac", ["-d", work, join(folder, "App.java")]);
  const pages: Record<string, string> = {
    "/": planted("app.html"),
    "/plan.txt": planted("plan.txt"),
    "/wiki": `${emptyWiki(work)}<script type="module">${planted("tiddlywiki.js")}</script>`,
  };
  const server = createServer(({ url = "" }, response) =>
    response
      .writeHead(200, { "content-type": "text/html; charset=utf-8", "content-security-policy": OWN_ORIGIN_ONLY })
      .end(pages[url.replace(/\?.*/, "")]),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const small = (opening: InputOf<"open">): PlantedApp => ({
    opening,
    shallow: ["alpha", "bravo", "charlie"],
    deep: ["delta", "echo", "foxtrot"],
  });
  return {
    work,
    apps: {
      web: small({ url }),
      qt: small({ command: `/usr/bin/python3 ${folder}/app.py qt`, driver: "qt" }),
      java: small({ command: `java -XX:TieredStopAtLevel=1 -cp ${work} App ${folder}/plan.txt` }),
      gtk: small({ command: `/usr/bin/python3 ${folder}/app.py gtk`, driver: "atspi" }),
      retext: {
        opening: { command: `/usr/bin/python3 ${folder}/retext.py`, driver: "qt" },
        shallow: ["golf", "hotel"],
        deep: ["india", "juliet", "kilo", "lima", "mike"],
        isReal: true,
      },
      tiddlywiki: {
        opening: { url: `${url}wiki` },
        shallow: ["november", "romeo"],
        deep: ["oscar", "papa", "quebec", "sierra"],
        isReal: true,
      },
    },
    [Symbol.dispose]() {
      server.close();
      rmSync(work, { recursive: true });
    },
  };
}
