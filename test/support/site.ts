import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { afterAll } from "vitest";

export type Page = string | RequestListener;

/** Has a status line that `say` writes to. */
export const html = (body: string) =>
  `<!doctype html><meta charset="utf-8"><title>Test</title><script>const say = (text) => { document.getElementById("status").textContent = text }</script>${body}<p id="status">Ready</p>`;

/** A server on loopback for this test file. `other` is the same server as another site. */
export async function serve(pages: Record<string, Page> = {}) {
  const server = createServer((request, response) => {
    const page = pages[new URL(request.url ?? "", "http://site").pathname];
    if (typeof page === "function") return page(request, response);
    response.writeHead(page === undefined ? 404 : 200, { "content-type": "text/html" }).end(html(page ?? "No such page"));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  afterAll(() => void server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  return { pages, port, url: `http://127.0.0.1:${port}`, other: `http://localhost:${port}` };
}

/** A page where something comes over the button "Keep" as the pointer arrives. It says "Untouched" until that is pressed. */
export const TRAP_PAGE = `<button onmouseover="trap.hidden = false">Keep</button><p id="out">Untouched</p>
  <div id="trap" hidden style="position:fixed;top:0;left:0;width:100%;height:100%" onmousedown="out.textContent = 'Trapped'">Offer</div>`;
