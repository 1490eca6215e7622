// Under Wine, Node cannot open its standard streams where they are Unix pipes. As files they work.
const fs = require("node:fs");
const { isMainThread } = require("node:worker_threads");
for (const [fd, name] of (isMainThread ? ["stdin", "stdout", "stderr"] : []).entries()) {
  Object.defineProperty(process, name, { value: fd === 0 ? fs.createReadStream("", { fd }) : fs.createWriteStream("", { fd }) });
}
