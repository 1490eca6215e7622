// Hosts the Access Bridge for one JVM. Its calls block, so they get a process that palpa can kill.
import { createReadStream, writeSync } from "node:fs";
import { createInterface } from "node:readline";
import * as z from "zod";
import { messageOf } from "../../../core/errors.ts";
import { Bridge } from "./library.ts";
import { BridgeReader } from "./reader.ts";

const PUMP_MS = 20;
const ALIVE_MS = 500;

const [dll = "", pid] = process.argv.slice(2);
const bridge = new Bridge(dll);
const reader = new BridgeReader(bridge, Number(pid));
const pump = setInterval(() => bridge.pump(), PUMP_MS);
let spokeAt = 0;

function say(reply: object): void {
  const line = Buffer.from(`${JSON.stringify(reply)}\n`);
  for (let written = 0; written < line.length; ) written += writeSync(1, line, written);
  spokeAt = Date.now();
}

function alive(): void {
  if (Date.now() - spokeAt > ALIVE_MS) say({ id: 0 });
}

function answer([method, first = "", second = "", ...rest]: string[]): unknown {
  bridge.pump();
  switch (method) {
    case "walk":
      return reader.walk({ hidden: first === "true", along: second === "true" ? rest : undefined });
    case "items":
      return reader.items(first, Number(second), Number(rest[0]));
    case "search":
      return reader.search(first, rest, Number(second), alive);
    case "text":
      return reader.text(first);
    case "act":
      return reader.act(first, second, rest[0] ?? "");
    default:
      return reader.walk({ hidden: false, along: ["ping"] }).length;
  }
}

for await (const line of createInterface({ input: createReadStream("", { fd: 0 }) })) {
  const [id, ...request] = z.array(z.string()).parse(JSON.parse(line));
  try {
    say({ id: Number(id), result: await answer(request) });
  } catch (error) {
    say({ id: Number(id), error: messageOf(error) });
  }
}
clearInterval(pump);
reader.releaseAll();
