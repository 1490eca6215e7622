// A pane as a channel: its screen is copied once, and its output then keeps our own emulator in step.
import { closeSync, constants, openSync } from "node:fs";
import { PalpaError } from "../../core/errors.ts";
import { throwIfCancelled } from "../../core/waiting.ts";
import { type Environment, requireProgram } from "../../system/programs.ts";
import { type Channel, endingOf, type Receiver } from "./channel.ts";
import { endJobs } from "./jobs.ts";
import { isOnTerminal } from "./kernel.ts";
import type { Pane } from "./panes.ts";
import { TmuxClient, unescapeOutput } from "./tmux-client.ts";

/** The flags of a pane, each with the private mode that it stands for. */
const MODES = {
  cursor_flag: 25,
  keypad_cursor_flag: 1,
  wrap_flag: 7,
  mouse_standard_flag: 1000,
  mouse_button_flag: 1002,
  mouse_all_flag: 1003,
  mouse_sgr_flag: 1006,
};
const FACTS = [
  "pane_id",
  "pane_pid",
  "pane_tty",
  "pane_width",
  "pane_height",
  "cursor_x",
  "cursor_y",
  "alternate_on",
  "alternate_saved_y",
  "scroll_region_upper",
  "scroll_region_lower",
  "pane_dead",
  "pane_dead_status",
  "pane_dead_signal",
  ...Object.keys(MODES),
  "pane_title",
];
const KEYS_A_COMMAND = 500;
const WINDOW_NAME = /\p{Cc}k\P{Cc}*\p{Cc}\\/gu;

type Facts = Record<string, string | undefined>;

function factsFrom([line = ""]: string[] = []): Facts {
  const values = line.split("|");
  return Object.fromEntries(FACTS.map((name, at) => [name, name === "pane_title" ? values.slice(at).join("|") : values[at]]));
}

/** What makes a fresh emulator show the same as the pane. */
function likenessOf(facts: Facts, lines: string[], saved: string[]): string {
  const height = Number(facts.pane_height);
  const alternate = facts.alternate_on === "1";
  const below = alternate
    ? `${[...lines.slice(0, -height), ...saved].join("\r\n")}\x1b[${Number(facts.alternate_saved_y) + 1}H\x1b[?1049h\x1b[H`
    : "";
  const modes = Object.entries(MODES)
    .toSorted(([a], [b]) => Number(facts[a]) - Number(facts[b]))
    .map(([flag, mode]) => `\x1b[?${mode}${facts[flag] === "1" ? "h" : "l"}`);
  const region = `\x1b[${Number(facts.scroll_region_upper) + 1};${Number(facts.scroll_region_lower) + 1}r`;
  const cursor = `\x1b[${Number(facts.cursor_y) + 1};${Number(facts.cursor_x) + 1}H`;
  return `${below}${(alternate ? lines.slice(-height) : lines).join("\r\n")}\x1b[m${modes.join("")}${region}${cursor}\x1b]2;${facts.pane_title}\x07`;
}

function openTty(path: string | undefined): number | undefined {
  try {
    return openSync(path ?? "", constants.O_RDONLY | constants.O_NOCTTY | constants.O_NONBLOCK);
  } catch {
    // A dead pane has none.
    return undefined;
  }
}

export async function openPane(pane: Pane, env: Environment, receiver: Receiver): Promise<Channel & { kill(): Promise<void> }> {
  const target = `-t ${pane.id}`;
  const describe = `display-message -p ${target} '${FACTS.map((name) => `#{${name}}`).join("|")}'`;
  let facts: Facts | undefined;
  const copy = (): Promise<unknown> =>
    client.run(
      [describe, `capture-pane -p -e -J -S - ${target}`, `capture-pane -p -e -J -a -q ${target}`, `capture-pane -p -P -C ${target}`],
      ([line, lines = [], saved = [], [begun = ""] = []]) => {
        facts = factsFrom(line);
        receiver.restart(
          { width: Number(facts.pane_width), height: Number(facts.pane_height) },
          likenessOf(
            facts,
            lines.map((each) => each.replace(/ +$/, "")),
            saved,
          ),
        );
        // The rest of an escape sequence that tmux has only begun to read comes as output.
        receiver.output(unescapeOutput(begun));
      },
    );
  const check = async (): Promise<void> => {
    const now = factsFrom((await client.run([describe]).catch(() => []))[0]);
    if (now.pane_id !== pane.id) receiver.ended({});
    else if (now.pane_dead === "1")
      receiver.ended(endingOf(now.pane_dead_status ? Number(now.pane_dead_status) : undefined, Number(now.pane_dead_signal)));
    else if (now.pane_width !== facts?.pane_width || now.pane_height !== facts?.pane_height) await copy().catch(() => {});
  };
  const client = await TmuxClient.attach(requireProgram("tmux", "tmux", env), pane.session, env, {
    output(id, data) {
      // Inside tmux a program may name its window in a way that our emulator would print.
      const own = data.includes("\x1bk") ? Buffer.from(data.toString("latin1").replace(WINDOW_NAME, ""), "latin1") : data;
      if (id === pane.id && facts && !receiver.output(own)) void client.holdUntil(receiver.drained());
    },
    notice: () => void (facts && check()),
    closed: () => receiver.ended({}),
  });
  try {
    await copy();
    await client.run([`refresh-client -B 'palpa:${pane.id}:#{pane_dead}'`]);
    await check();
  } catch (error) {
    await client.close();
    throw error;
  }
  let tty = openTty(facts?.pane_tty);
  const pid = Number(facts?.pane_pid);
  return {
    pid,
    tty,
    mirrored: true,
    async write(text, signal) {
      const bytes = Buffer.from(text).toString("hex").match(/../g) ?? [];
      // In copy mode, as after a person has scrolled back, tmux would take the keys itself.
      await client.run([`copy-mode -q ${target}`]);
      for (let at = 0; at < bytes.length; at += KEYS_A_COMMAND) {
        if (signal) throwIfCancelled(signal);
        // As bytes, since tmux drops a semicolon at the end of literal text.
        await client.run([`send-keys -H ${target} ${bytes.slice(at, at + KEYS_A_COMMAND).join(" ")}`]);
      }
    },
    async resize({ width, height }) {
      if (!pane.lasting) throw new PalpaError("denied", "palpa never resizes a pane that it only attached to. Resize it in tmux.");
      await client.run([`resize-window ${target} -x ${width} -y ${height}`]);
      await check();
    },
    flush: async () => void (await client.run(["display-message -p ''"]).catch(() => {})),
    async kill() {
      // A tmux in another container tells pids that mean something else here.
      const isOurs = tty !== undefined && isOnTerminal(pid, tty);
      await client.run([`kill-pane ${target}`]).catch(() => {});
      // tmux only hangs up, which a job may ignore.
      if (isOurs) await endJobs(pid);
    },
    async close() {
      if (tty !== undefined) closeSync(tty);
      tty = undefined;
      await client.close();
    },
  };
}
