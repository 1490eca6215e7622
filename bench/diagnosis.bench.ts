import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { promisify } from "node:util";
import { analyse } from "../src/diagnosis/graph/analyse.ts";
import { readPidin } from "../src/diagnosis/qnx/pidin.ts";
import { HEALTHY, INFO, row } from "../test/diagnosis/qnx-output.ts";
import { startTarget } from "../test/diagnosis/target.ts";
import { compare, inTurns } from "./measure.ts";

/** Processes of ten threads: a chain of calls through them all, and in each a mutex cycle with a thread behind it. */
function system(threads: number): string {
  const rows = Array.from({ length: threads }, (_, index) => {
    const [pid, tid] = [100 + Math.floor(index / 10), 1 + (index % 10)];
    const waits = [`REPLY ${pid + 1}`, `MUTEX (0x10) ${pid}-03 #0`, `MUTEX (0x18) ${pid}-02 #0`, "JOIN 2", "CONDVAR (0x20)"];
    const [state = "", ...blocked] = (waits[tid - 1] ?? `RECEIVE ${tid}`).split(" ");
    return row(pid, tid, `bin/service-${pid}`, "10r", state, blocked.join(" "));
  });
  return `${rows.join("\n")}\n`;
}

const target = await startTarget();
const palpa = target.palpa({ os: "qnx", read_roots: [target.at("")] }, { env: { PALPA_HOME: target.client } });
try {
  writeFileSync(target.at("threads"), `${HEALTHY.join("\n")}\n`);
  target.standIn("pidin", `[ "$1" = info ] && echo '${INFO}' || cat threads`);
  const { port, user, address } = target.profile;
  const ssh = ["-F", "none", "-p", String(port), "-i", "key", "-o", "UserKnownHostsFile=known_hosts", `${user}@${address}`, "pidin"];
  await palpa.call("diagnose", { host: "board" });
  const { diagnose, read, fresh } = await inTurns(15, {
    diagnose: () => palpa.call("diagnose", { host: "board" }),
    read: () => palpa.call("readFile", { host: "board", path: target.at("threads") }),
    fresh: () => promisify(execFile)("ssh", ssh, { cwd: target.client }),
  });
  compare("`diagnose` on the kept connection", diagnose, "a fresh `ssh HOST pidin`", fresh, 0.25);
  compare("`read_file` on the kept connection", read, "a fresh `ssh HOST pidin`", fresh, 0.25);
} finally {
  await palpa.close();
  await target.stop();
}

const [few, many] = [system(5000), system(50_000)];
const { small, large } = await inTurns(15, { small: () => analyse("", readPidin(few)), large: () => analyse("", readPidin(many)) });
compare("50,000 threads, read and analysed", large, "5,000 threads", small, 12);
