// Random apps under random calls. The app in memory knows the truth, and every reply is held against it.
import fc from "fast-check";
import { expect } from "vitest";
import { client, screens, uiOf } from "./memory/open.ts";
import { button, dialog, el, field, rewrite, row, table, text } from "./memory/widget.ts";

const FORMATS = {
  plain: (value) => value,
  upper: (value) => value.toUpperCase(),
  digits: (value) => value.replace(/\D/g, ""),
  number: (value) => String(Number(value) || ""),
  short: (value) => value.slice(0, 3),
};
const VALUES = ["ada", "1,50", "012", "-7", "42", "Bo Peep"];
const NAMES = ["Free", "Ada", "Bo"];
const CONTROLS = ["Reuse", "Reuse", "Drop", "Scroll", "Stall", "Ask", "Close", "Close", "Crash", "Freeze"];

const apps = fc.record({
  format: fc.constantFrom(...Object.keys(FORMATS)),
  stealsFocus: fc.boolean(),
  virtual: fc.boolean(),
  rows: fc.uniqueArray(fc.tuple(fc.integer({ min: 10, max: 18 }), fc.constantFrom(...NAMES)), {
    minLength: 2,
    maxLength: 8,
    selector: String,
  }),
});

const words = fc.constantFrom("Declined", "Nowhere", "12:00", "15:00", ...NAMES);
const calls = fc.array(
  fc.oneof(
    fc.record({ kind: fc.constantFrom("fill", "type"), value: fc.constantFrom(...VALUES) }),
    fc.record({ kind: fc.constant("click"), name: fc.constantFrom(...CONTROLS) }),
    fc.record({ kind: fc.constantFrom("book", "book", "look"), pick: fc.nat() }),
    fc.record({ kind: fc.constantFrom("text", "gone"), word: words, not: fc.boolean() }),
    fc.record({ kind: fc.constant("count"), offBy: fc.constantFrom(0, 0, -1, 1, -3) }),
  ),
  { minLength: 3, maxLength: 12, size: "max" },
);

function build({ format, stealsFocus, virtual, rows }) {
  return (ui) => {
    ui.booked = [];
    const slot = (cells) => {
      const own = row(
        cells,
        {},
        button("Book", () => ui.booked.push(own.cells.join(" "))),
      );
      return own;
    };
    const list = table(
      "Slots",
      [],
      rows.map(([hour, name]) => slot([`${hour}:00`, name])),
      { pageSize: virtual ? 3 : undefined },
    );
    const frame = el("document", "Frame", {}, text("Declined"));
    const handlers = {
      Reuse() {
        const all = list.children.map(({ cells }) => cells);
        for (const [index, each] of list.children.entries()) rewrite(each, all[(index + 1) % all.length]);
      },
      Drop: () => list.children.length > 1 && list.children.shift() && Object.assign(list, { scroll: 0 }),
      Scroll: () => Object.assign(list, { scroll: (list.scroll + 2) % list.children.length }),
      Stall: () => Object.assign(frame, { silent: !frame.silent }),
      Ask: () =>
        ui.add(
          dialog(
            "Sure?",
            button("Close", () => ui.replace(ui.named("Sure?"))),
          ),
        ),
      Crash: () => ui.exit({ signal: "SIGSEGV" }),
      Freeze: () => Object.assign(ui, { busyUntil: Number.POSITIVE_INFINITY }),
    };
    const steal = (_, { value }) => stealsFocus && value.length === 2 && ui.focus(ui.named("Other"));
    return [
      field("Other"),
      field("Entry", { format: FORMATS[format], onChange: steal }),
      list,
      frame,
      ...Object.entries(handlers).map(([name, handler]) => button(name, handler)),
    ];
  };
}

const widgetsOf = (ui) => ui.paths().map((path) => path.at(-1));
const stateOf = (ui) =>
  JSON.stringify([ui.booked, ui.exited, widgetsOf(ui).map(({ name, value, cells, scroll }) => [name, value, cells, scroll])]);

/** The command for a call, and what must be so if it succeeds. `truth` is for a claim. */
function planOf(call, ui, shown) {
  const [entry, rows] = [ui.named("Entry"), ui.named("Slots").children];
  const exists = widgetsOf(ui).some(({ name }) => name.includes(call.word));
  const [before, bookings] = [entry.value, ui.booked.length];
  const { ref, slot } = shown[call.pick % shown.length] ?? { ref: "@e9999" };
  const count = Math.max(0, rows.length + call.offBy);
  return {
    fill: {
      command: "act",
      input: { action: "fill", target: "Entry", value: call.value },
      holds: () => entry.value.toLowerCase() === call.value.toLowerCase(),
    },
    type: {
      command: "act",
      input: { action: "type", target: "Entry", value: call.value },
      holds: () => entry.value.toLowerCase().endsWith(call.value.toLowerCase()) && entry.value.length >= before.length,
    },
    click: { command: "act", input: { action: "click", target: call.name }, holds: () => ui.received.at(-1) === `click ${call.name}` },
    book: { command: "act", input: { action: "click", target: ref }, holds: () => ui.booked.slice(bookings).join() === slot },
    look: { command: "find", input: { target: "Book" } },
    text: { command: "expect", input: { text: call.word, not: call.not }, truth: exists !== call.not },
    gone: { command: "expect", input: { target: `~"${call.word}"`, state: "gone", not: call.not }, truth: exists === call.not },
    count: { command: "expect", input: { target: "Book", count }, truth: count === rows.length },
  }[call.kind];
}

async function holdsInvariants(app, sequence) {
  screens.set("simulated", { build: build(app) });
  const settings = { timeout_ms: 60, hang_ms: 100 };
  const { call, close } = client(settings, { waits: true });
  await call("open", { memory: "simulated" });
  const ui = uiOf("simulated");
  const shown = [];
  for (const each of [{ kind: "look", pick: 0 }, ...sequence]) {
    const { command, input, holds, truth } = planOf(each, ui, shown);
    const [received, before] = [ui.received.length, stateOf(ui)];
    const isFullySeen = !ui.exited && ui.busyUntil === 0 && !ui.named("Frame").silent;
    const { reply, error } = await call(command, input).then(
      (reply) => ({ reply }),
      (error) => ({ error }),
    );
    const sent = ui.received.length - received;
    expect(error?.code, error?.message).not.toBe("internal");
    expect((reply?.text ?? error.message).length, "no reply is over its budget").toBeLessThan(10_000);
    if (command !== "act") expect(stateOf(ui), "looking changes nothing").toBe(before);
    else if (reply) expect([sent, holds()], "done: the input reached what was shown, once, and holds").toEqual([1, true]);
    else expect(error.details.delivered === true, "an error says whether input was sent").toBe(sent > 0);
    if (command === "expect" && (reply || isFullySeen))
      expect(Boolean(reply), `a claim passes if and only if it is true: ${error?.message}`).toBe(truth);
    if (command === "find" && reply)
      shown.push(...reply.result.matches.map(({ ref, line }) => ({ ref, slot: /in row "(.*)"/.exec(line)[1] })));
  }
  const { result } = await call("scenario", { action: "save", name: `simulated-${process.pid}`, overwrite: true });
  await close();
  const fresh = client(settings, { waits: true });
  const replayed = await fresh.call("run", { steps: result.text });
  expect(stateOf(uiOf("simulated")), `the recording brings a fresh app to the same state:\n${result.text}\n${replayed.text}`).toBe(
    stateOf(ui),
  );
  await fresh.close();
}

export const simulate = (numRuns: number, seed: number) => fc.assert(fc.asyncProperty(apps, calls, holdsInvariants), { numRuns, seed });
