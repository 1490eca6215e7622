// The parts of the fixture that a text program has: words that take clicks, and a status line.
const words = ["Later", "Busy", "Crash", "日本 Wide", "Open Ada", "Reuse", "Change Change", "Quit"];
const say = (text) => process.stdout.write(`\x1b[10H\x1b[2K${text}`);
const draw = () => process.stdout.write(`\x1b[H${words.map((word) => `[ ${word} ]`).join("\r\n")}`);
const handlers = {
  Later: () => setTimeout(() => words.push("Arrived") && draw(), 300),
  Busy: () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000) && say("Busy done"),
  Reuse: () => words.splice(4, 1, "Open Bob") && draw(),
  Quit: () => process.exit(0),
  Crash: () => process.stdout.write("\x1b[11Hfixture crash", () => process.exit(3)),
};

process.stdin.setRawMode(true).on("data", (bytes) => {
  const [, button, column, row] = /\[<(\d+);(\d+);(\d+)M/.exec(bytes) ?? [];
  // A button's release comes by itself, and does nothing.
  if (!button && /\[<[\d;]+m/.test(bytes)) return;
  const word = words[row - 1];
  if (handlers[word]) handlers[word]();
  else say(word ? `${word} clicked at ${column} by ${button}` : `Got ${JSON.stringify(String(bytes))}`);
});
process.stdout.write("\x1b]2;Palpa fixture\x07\x1b[?1049h\x1b[?1000h\x1b[?1006h\x1b[?2004h\x1b[?1h");
draw();
say("Ready");
