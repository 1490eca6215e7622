import { clip, quote, quoteLines } from "../text/quoting.ts";

const SHOWN_FRAMES = 16;
/** The templates between a signal or a callback and the program's own code. */
const GLUE = /^(?:(?!\w+\().)*?\b(?:std::_+(?:invoke|Function)|std::function<|QtPrivate::(?:Functor|QFunctor|QCallable|QSlotObject))/;

export interface StackFrame {
  /** The program or library. Code that was generated at run time has none, and its `offset` is its address. */
  module?: string;
  offset: string;
  function?: string;
  file?: string;
  line?: number;
}

/** One native thread's calls, innermost first. */
export interface Stack {
  pid: number;
  thread: string;
  /** What it crashed with. */
  signal?: string;
  frames: StackFrame[];
  /** The command that installs the tool which would name the functions. */
  cure?: string;
}

const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** The libraries in which a fault is that of the caller. Input reaches the program's own code through others. */
const RUNTIME = /^(lib(c|stdc\+\+|gcc_s|pthread|Qt\dCore)[.-]|ld-)/;

/** Whether the thread was doing the Qt probe's own work, and not the program's. */
export function isInProbe({ frames }: Stack): boolean {
  const caller = frames.map(({ module = "" }) => baseName(module)).find((name) => !RUNTIME.test(name));
  return caller?.startsWith("libpalpa-qt") === true;
}

function frameLine({ module, offset, function: name, file, line }: StackFrame): string {
  const place = file ? `${baseName(file)}:${line}` : module ? `${baseName(module)}+${offset}` : offset;
  return name ? `${clip(name, 120)} at ${place}` : place;
}

/** Repeats of one frame, as recursion makes, share a line. */
export function renderStack(title: string, { thread, frames, cure }: Stack): string {
  const runs: { text: string; index: number; count: number }[] = [];
  for (const [index, frame] of frames.entries()) {
    if (index > 0 && GLUE.test(frame.function ?? "")) continue;
    const text = frameLine(frame);
    const last = runs.at(-1);
    if (last?.text === text) last.count++;
    else runs.push({ text, index, count: 1 });
  }
  const lines = runs.slice(0, SHOWN_FRAMES).map(({ text, index, count }) => `#${index} ${text}${count > 1 ? ` (${count} times)` : ""}`);
  const firstLeftOut = runs[SHOWN_FRAMES]?.index;
  return [
    frames.length > 0 ? `${title} (${quote(thread)}):\n${quoteLines(lines.join("\n"))}` : `${title} could not be read.`,
    firstLeftOut && `… ${frames.length - firstLeftOut} more frames, in the error's thread_stack`,
    cure && `For functions and lines: ${cure}`,
  ]
    .filter(Boolean)
    .join("\n");
}
