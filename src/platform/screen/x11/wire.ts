/** The core requests that palpa uses. */
export const OPCODE = {
  CreateWindow: 1,
  ChangeWindowAttributes: 2,
  GetWindowAttributes: 3,
  ConfigureWindow: 12,
  GetGeometry: 14,
  QueryTree: 15,
  InternAtom: 16,
  GetAtomName: 17,
  GetProperty: 20,
  ConvertSelection: 24,
  SendEvent: 25,
  QueryPointer: 38,
  TranslateCoordinates: 40,
  SetInputFocus: 42,
  GetInputFocus: 43,
  GetImage: 73,
  QueryExtension: 98,
  GetKeyboardMapping: 101,
} as const;

/** The attribute of a window that says which events a client gets, and one of its bits. */
export const [EVENT_MASK_FIELD, PROPERTY_CHANGES] = [1 << 11, 1 << 22];

/** Little-endian integers. Each digit of `widths` is the size of one in bytes, and those without a value are 0. */
export function pack(widths: string, ...values: number[]): Buffer {
  const bytes: number[] = [];
  for (let field = 0; field < widths.length; field++) {
    for (let byte = 0; byte < Number(widths[field]); byte++) bytes.push((values[field] ?? 0) >> (8 * byte));
  }
  return Buffer.from(bytes);
}

export function padded(bytes: Buffer): Buffer {
  return Buffer.concat([bytes], (bytes.length + 3) & ~3);
}

/** `detail` is an extension's minor opcode, or the one-byte argument of a core request. */
export function request(opcode: number, detail: number, ...body: Buffer[]): Buffer {
  const bytes = padded(Buffer.concat([pack("112", opcode, detail), ...body]));
  bytes.writeUInt16LE(bytes.length / 4, 2);
  return bytes;
}

export function wordsOf(bytes: Buffer): number[] {
  return Array.from({ length: bytes.length >> 2 }, (_, index) => bytes.readUInt32LE(4 * index));
}
