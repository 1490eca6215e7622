import { build } from "esbuild";
import { browsing } from "../../web/browsing.ts";
import { installed } from "./job.ts";

/** Gives a function that shows `body` with a script. Its libraries are bundled into it, as an app would have them, so that they are no globals. */
export async function bundling(body: string) {
  const { show, site } = await browsing();
  return async (contents: string) => {
    const { outputFiles } = await build({
      stdin: { contents, loader: "jsx", resolveDir: installed("npm") },
      bundle: true,
      write: false,
      outdir: "/",
      loader: { ".ttf": "dataurl", ".woff2": "empty" },
      define: { global: "self" },
      logLevel: "error",
    });
    for (const { path, text } of outputFiles)
      site.pages[path] = (_, response) =>
        void response.writeHead(200, { "content-type": path.endsWith("css") ? "text/css" : "text/javascript" }).end(text);
    const styles = outputFiles.length > 1 ? '<link rel="stylesheet" href="/stdin.css">' : "";
    return show(`${styles}${body}<script src="/stdin.js"></script>`);
  };
}

export const REACT = `import React from "react"; import { createRoot } from "react-dom/client";
  const render = (App) => createRoot(document.getElementById("box")).render(<App />);`;
