import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

const COUNTER = `<button onclick="out.textContent = 'Count ' + ++window.n">Increase</button><p id="out">Count 0</p><script>window.n = 0</script>`;
const table = (rows: number): string =>
  `${COUNTER}<table aria-label="Orders"><tr><th>ID<th>Customer<th>City<th>Total<th>Action${Array.from({ length: rows }, (_, n) => `<tr><td>${n + 1}<td>Customer ${n + 1}<td>City ${n % 50}<td>${n * 7}<td><button>Edit</button>`).join("")}</table>`;

const PAGES: Record<string, string> = {
  "/small": `<h1>Small</h1><label>Word <input></label>${COUNTER}`,
  "/1000": table(1000),
  "/10000": table(10_000),
  "/login": `<form action="/home" method="post"><label>User <input name="user"></label><label>Password <input name="password" type="password"></label><button>Sign in</button></form>`,
  "/home": "<h1>Welcome back</h1>",
};

/** Serves the benchmark's pages for as long as this process runs, and gives their address. */
export async function servePages(): Promise<string> {
  const server = createServer(({ url = "" }, response) =>
    response.writeHead(200, { "content-type": "text/html" }).end(`<!doctype html><title>Bench</title>${PAGES[url] ?? ""}`),
  );
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
