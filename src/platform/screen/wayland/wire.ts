/** An integer, an object's id, or text. */
export type Argument = number | string;

export const HEADER_BYTES = 8;

export function message(object: number, opcode: number, ...args: Argument[]): Buffer {
  const sizeOf = (arg: Argument): number => (typeof arg === "number" ? 4 : 4 + ((Buffer.byteLength(arg) + 4) & ~3));
  const bytes = Buffer.alloc(args.reduce<number>((sum, arg) => sum + sizeOf(arg), HEADER_BYTES));
  bytes.writeUInt32LE(object);
  bytes.writeUInt16LE(opcode, 4);
  bytes.writeUInt16LE(bytes.length, 6);
  let at = HEADER_BYTES;
  for (const arg of args) {
    bytes.writeUInt32LE(typeof arg === "number" ? arg >>> 0 : bytes.write(arg, at + 4) + 1, at);
    at += sizeOf(arg);
  }
  return bytes;
}

/** An event, whose arguments are taken one after the other. */
export class WaylandEvent {
  private at = HEADER_BYTES;

  constructor(private readonly bytes: Buffer) {}

  get object(): number {
    return this.bytes.readUInt32LE(0);
  }

  get opcode(): number {
    return this.bytes.readUInt16LE(4);
  }

  number(): number {
    this.at += 4;
    return this.bytes.readUInt32LE(this.at - 4);
  }

  text(): string {
    const length = this.number();
    const text = this.bytes.toString("utf8", this.at, this.at + length - 1);
    this.at += (length + 3) & ~3;
    return text;
  }
}
