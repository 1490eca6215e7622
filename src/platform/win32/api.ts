import koffi from "koffi";

type NativeFunction = (...args: unknown[]) => number;

/** Binds functions by their C declarations. Handles are declared as integers, so that they compare as numbers. */
export function bind<Name extends string>(library: string, declarations: Record<Name, string>): Record<Name, NativeFunction> {
  const loaded = koffi.load(library);
  const bound = Object.entries<string>(declarations).map(([name, types]) => {
    const [result = "void", ...parameters] = types.split(" ");
    const call = loaded.func(name, result, parameters);
    return [name, (...args: unknown[]) => Number(call(...args))];
  });
  return Object.fromEntries(bound);
}

// Each declaration is the result's type, then the parameters'.
export const user = bind("user32.dll", {
  ClientToScreen: "int intptr void*",
  DispatchMessageW: "intptr void*",
  FindWindowExW: "intptr intptr intptr void* void*",
  GetClassNameW: "int intptr void* int",
  GetClientRect: "int intptr void*",
  GetDC: "intptr intptr",
  GetForegroundWindow: "intptr",
  GetSystemMetrics: "int int",
  GetWindowLongW: "int intptr int",
  GetWindowRect: "int intptr void*",
  GetWindowThreadProcessId: "uint intptr void*",
  InternalGetWindowText: "int intptr void* int",
  IsIconic: "int intptr",
  IsWindowVisible: "int intptr",
  IsZoomed: "int intptr",
  MapVirtualKeyW: "uint uint uint",
  PeekMessageW: "int void* intptr uint uint uint",
  PostMessageW: "int intptr uint uintptr intptr",
  ReleaseDC: "int intptr intptr",
  SendInput: "uint uint void* int",
  SendMessageW: "intptr intptr uint uintptr intptr",
  SetCursorPos: "int int int",
  SetForegroundWindow: "int intptr",
  SetThreadDpiAwarenessContext: "intptr intptr",
  SetWindowPos: "int intptr intptr int int int int uint",
  ShowWindowAsync: "int intptr int",
  VkKeyScanW: "int16 uint16",
});

const PER_MONITOR_AWARE = -3;
// Otherwise Windows scales every coordinate that this thread gives and gets.
user.SetThreadDpiAwarenessContext(PER_MONITOR_AWARE);

/** A wide string in a buffer, up to its terminator. */
export function wideText(buffer: Buffer, start = 0, characters = (buffer.length - start) / 2): string {
  let length = 0;
  while (length < characters && buffer.readUInt16LE(start + 2 * length) !== 0) length++;
  return buffer.toString("utf16le", start, start + 2 * length);
}

/** What a function writes to the buffer that it is given. */
export function filled(bytes: number, fill: (buffer: Buffer) => unknown): Buffer {
  const buffer = Buffer.alloc(bytes);
  fill(buffer);
  return buffer;
}
