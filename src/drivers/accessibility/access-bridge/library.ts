import type { Rect } from "../../../core/model/node.ts";
import { bind, filled, user, wideText } from "../../../platform/win32/api.ts";

/** The bridge cuts every string at 1,024 characters. */
const PIECE = 1000;
/** After 4 s the DLL stops waiting for the JVM, and answers as if the object had gone. */
const GIVES_UP_MS = 3900;
const REMOVE_MESSAGE = 1;

export interface Info {
  name: string;
  description: string;
  role: string;
  states: string[];
  index: number;
  children: number;
  bounds?: Rect;
}

function load(path: string) {
  return bind(path, {
    Windows_run: "void",
    doAccessibleActions: "int long int64 void* void*",
    getAccessibleChildFromContext: "int64 long int64 int",
    getAccessibleContextFromHWND: "int intptr void* void*",
    getAccessibleContextInfo: "int long int64 void*",
    getAccessibleParentFromContext: "int64 long int64",
    getAccessibleSelectionFromContext: "int64 long int64 int",
    getAccessibleTableCellInfo: "int long int64 int int void*",
    getAccessibleTableColumnHeader: "int long int64 void*",
    getAccessibleTableInfo: "int long int64 void*",
    getAccessibleTextInfo: "int long int64 void* int int",
    getAccessibleTextRange: "int long int64 int int void* int16",
    getAccessibleTextSelectionInfo: "int long int64 void*",
    getCurrentAccessibleValueFromContext: "int long int64 void* int16",
    getVirtualAccessibleName: "int long int64 void* int",
    isSameObject: "int long int64 int64",
    releaseJavaObject: "void long int64",
    requestFocus: "int long int64",
    setTextContents: "int long int64 str16",
  });
}

const handleAt = (buffer: Buffer, offset: number): number => Number(buffer.readBigInt64LE(offset));

/** The DLL. Every handle that it gives pins an object in the JVM, until it is released. */
export class Bridge {
  readonly dll: ReturnType<typeof load>;
  private readonly infoBuffer = Buffer.alloc(6188);
  private readonly message = Buffer.alloc(64);
  vm = 0;

  constructor(path: string) {
    const calls = Object.entries(load(path)).map(([name, call]) => [name, this.patiently(call, /^(get|is)/.test(name))]);
    this.dll = Object.fromEntries(calls);
    this.dll.Windows_run();
  }

  /** Makes a call wait as long as the JVM takes, so that a busy program never looks like an empty one. Only a question is repeated. */
  private patiently(call: (...args: unknown[]) => number, isQuestion: boolean): (...args: unknown[]) => number {
    return (...args) => {
      for (;;) {
        const start = performance.now();
        const result = call(...args);
        if (performance.now() - start < GIVES_UP_MS) return result;
        // A JVM's id is its bridge's window. Until that is free, it may still write to the memory that all calls share.
        if (this.vm) user.SendMessageW(this.vm, 0, 0, 0);
        if (!isQuestion) return 1;
      }
    };
  }

  /** JVMs announce themselves by messages, to the thread that started the bridge. */
  pump(): void {
    while (user.PeekMessageW(this.message, 0, 0, 0, REMOVE_MESSAGE)) user.DispatchMessageW(this.message);
  }

  ofWindow(window: number): number {
    const [vm, context] = [Buffer.alloc(4), Buffer.alloc(8)];
    if (!this.dll.getAccessibleContextFromHWND(window, vm, context)) return 0;
    this.vm = vm.readInt32LE();
    return handleAt(context, 0);
  }

  release(...handles: number[]): void {
    for (const handle of handles) if (handle) this.dll.releaseJavaObject(this.vm, handle);
  }

  /** Uses a handle, which may be none, and releases it. */
  using<T>(handle: number, use: (handle: number) => T): T | undefined {
    try {
      return handle ? use(handle) : undefined;
    } finally {
      this.release(handle);
    }
  }

  child(handle: number, index: number): number {
    return this.dll.getAccessibleChildFromContext(this.vm, handle, index);
  }

  parent(handle: number): number {
    return this.dll.getAccessibleParentFromContext(this.vm, handle);
  }

  info(handle: number): Info | undefined {
    const buffer = this.infoBuffer;
    if (!this.dll.getAccessibleContextInfo(this.vm, handle, buffer)) return undefined;
    const [index = 0, children = 0, x = 0, y = 0, width = 0, height = 0] = [0, 1, 2, 3, 4, 5].map((field) =>
      buffer.readInt32LE(6144 + 4 * field),
    );
    return {
      name: wideText(buffer, 0, 1024),
      description: wideText(buffer, 2048, 1024),
      role: wideText(buffer, 4608, 256),
      states: wideText(buffer, 5632, 256).split(","),
      index,
      children,
      bounds: width < 0 || height < 0 ? undefined : { x, y, width, height },
    };
  }

  /** Reads a handle that is needed no further. */
  take(handle: number): Info | undefined {
    return this.using(handle, (each) => this.info(each));
  }

  /** Several times quicker than `take`. For what has no name, it may give that of a neighbour. */
  takeName(handle: number): string {
    return this.using(handle, (each) => wideText(filled(2048, (out) => this.dll.getVirtualAccessibleName(this.vm, each, out, 1024)))) ?? "";
  }

  text(handle: number, limit = Number.POSITIVE_INFINITY): { value: string; more: boolean } {
    const length = filled(12, (out) => this.dll.getAccessibleTextInfo(this.vm, handle, out, 0, 0)).readInt32LE();
    let value = "";
    for (let start = 0; start < Math.min(length, limit); start += PIECE) {
      const last = Math.min(start + PIECE, length, limit) - 1;
      value += wideText(filled(2 * PIECE + 2, (out) => this.dll.getAccessibleTextRange(this.vm, handle, start, last, out, PIECE + 1)));
    }
    return { value, more: length > limit };
  }

  selection(handle: number): { selection: string; caret: number } {
    const caret = filled(12, (out) => this.dll.getAccessibleTextInfo(this.vm, handle, out, 0, 0)).readInt32LE(4);
    const info = filled(8 + 2048, (out) => this.dll.getAccessibleTextSelectionInfo(this.vm, handle, out));
    return { selection: wideText(info, 8, 1024), caret };
  }

  /** False for text that the bridge would cut short. */
  setText(handle: number, text: string): boolean {
    return text.length <= PIECE && this.dll.setTextContents(this.vm, handle, text) !== 0;
  }

  value(handle: number): string {
    return wideText(filled(512, (out) => this.dll.getCurrentAccessibleValueFromContext(this.vm, handle, out, 256)));
  }

  /** Never for a button: the call waits for the handler, and so for any dialog that it opens. */
  perform(handle: number, action: string): boolean {
    const actions = filled(4 + 32 * 512, (out) => out.write(action, out.writeInt32LE(1), "utf16le"));
    return this.dll.doAccessibleActions(this.vm, handle, actions, Buffer.alloc(4)) !== 0;
  }

  /** Lends a table, or the table of its column headers. Cells share one renderer, so `cell` reads each at once. */
  table<T>(handle: number, part: "cells" | "headers", use: (table: Table) => T): T | undefined {
    const out = Buffer.alloc(40);
    const fetch = part === "cells" ? this.dll.getAccessibleTableInfo : this.dll.getAccessibleTableColumnHeader;
    if (!fetch(this.vm, handle, out)) return undefined;
    const fetchCell = (row: number, column: number): Buffer =>
      filled(32, (into) => this.dll.getAccessibleTableCellInfo(this.vm, handleAt(out, 32), row, column, into));
    const look: Table["cell"] = (row, column) => {
      const found = fetchCell(row, column);
      const info = this.take(handleAt(found, 0));
      return info && { ...info, selected: found[28] !== 0 };
    };
    // A repaint between fetching and reading leaves another cell's text in the renderer, so two looks must agree.
    const cell: Table["cell"] = (row, column) => {
      const [first, second] = [look(row, column), look(row, column)];
      return first?.name === second?.name ? second : look(row, column);
    };
    const name: Table["name"] = (row, column) => this.takeName(handleAt(fetchCell(row, column), 0));
    try {
      return use({ rows: out.readInt32LE(16), columns: out.readInt32LE(20), cell, name });
    } finally {
      this.release(...[0, 8, 24, 32].map((offset) => handleAt(out, offset)));
    }
  }
}

export interface Table {
  rows: number;
  columns: number;
  name(row: number, column: number): string;
  cell(row: number, column: number): (Info & { selected: boolean }) | undefined;
}
