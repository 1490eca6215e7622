import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import sharp from "sharp";
import { join as joinWords } from "shlex";
import { poll } from "../src/core/waiting.ts";
import { Palpa } from "../src/frontends/library/palpa.ts";
import type { AppHandle } from "../src/frontends/library/types.ts";
import type { Rig } from "../test/desktop/rigs/rig.ts";
import { startSway } from "../test/desktop/rigs/sway.ts";
import { startX11 } from "../test/desktop/rigs/x11.ts";
import { atMost, compare, inTurns } from "./measure.ts";

const ROUNDS = 15;
const HUNDRED = "The quick brown fox jumps over the lazy dog, 1234 ".repeat(2);
const home = mkdtempSync(join(tmpdir(), "palpa-bench-"));

type Run = (program: string, ...args: string[]) => Promise<Buffer>;

async function on(starting: Promise<Rig>, work: (app: AppHandle, run: Run) => Promise<void>): Promise<void> {
  const rig = await starting;
  const env = { ...process.env, WAYLAND_DISPLAY: undefined, SWAYSOCK: undefined, HYPRLAND_INSTANCE_SIGNATURE: undefined, ...rig.env };
  const palpa = new Palpa({ env: { ...env, PALPA_HOME: home } });
  const run: Run = async (program, ...args) =>
    (await promisify(execFile)(program, args, { env, encoding: "buffer", maxBuffer: 1 << 28 })).stdout;
  try {
    await work(await palpa.open({ driver: "desktop" }), run);
  } finally {
    await palpa.close();
    await rig.stop();
  }
}

for (const [name, mode, ratio] of [["1080p", "1920x1080", 0.5] as const, ["4K", "3840x2160", 0.25] as const]) {
  await on(startSway([`mode ${mode}`]), async (app, run) => {
    const text = "ls -l --color=always /usr/bin /usr/lib/* | head -n 400; exec cat";
    for (const _ of [1, 2]) await app.window({ action: "launch", value: joinWords(["foot", "sh", "-c", text]) });
    const { width, height } = await app.screenshot({ output: "HEADLESS-1" });
    const { palpa, grim } = await inTurns(ROUNDS, {
      palpa: () => app.screenshot({ output: "HEADLESS-1" }),
      grim: async () =>
        sharp(await run("grim", "-"))
          .resize(width, height, { kernel: "linear" })
          .png({ compressionLevel: 2 })
          .toBuffer(),
    });
    compare(`Screenshot, ${name}`, palpa, "`grim`, then resize", grim, ratio);
  });
}

const PEERS = [
  { name: "Sway", start: () => startSway(["mode 1280x720"]), terminal: ["foot"], peer: ["wtype"], ratio: 0.1 },
  { name: "X11", start: () => startX11("us"), terminal: ["xterm", "-e"], peer: ["xdotool", "type", "--delay", "0"], ratio: 0.5 },
];
for (const { name, start, terminal, peer, ratio } of PEERS) {
  await on(start(), async (app, run) => {
    const [file, [program = "", ...args]] = [join(home, name), peer];
    await app.window({ action: "launch", value: joinWords([...terminal, "sh", "-c", `stty raw -echo; exec cat >> ${file}`]) });
    await app.type("warm");
    const { palpa, theirs } = await inTurns(ROUNDS, { palpa: () => app.type(HUNDRED), theirs: () => run(program, ...args, HUNDRED) });
    compare(`100 characters, ${name}`, palpa, `\`${peer.join(" ")}\``, theirs, ratio);
    const text = `<${HUNDRED.repeat(100).slice(2)}>`;
    await app.type(text);
    const arrived = (): string => readFileSync(file, "utf8").replace(/^[^<]*/, "");
    await poll(10_000, () => arrived() === text || undefined);
    const got = arrived();
    atMost(`Lost or wrong of 10,000 characters, ${name}`, [...text].filter((_, at) => got[at] !== text[at]).length, 0, "characters");
  });
}
rmSync(home, { recursive: true });
