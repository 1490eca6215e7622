// Version 3 of SFTP, and of that only the requests that read.
export const REQUEST = { init: 1, open: 3, close: 4, read: 5, lstat: 7, opendir: 11, readdir: 12, realpath: 16, readlink: 19 } as const;
export const REPLY = { status: 101 };
export const STATUS = { ok: 0, end: 1, missing: 2, denied: 3 };

export interface Attributes {
  kind: "file" | "folder" | "link" | "special";
  size?: number;
  /** Epoch seconds. */
  modified?: number;
}

const KINDS: Record<number, Attributes["kind"]> = { 8: "file", 4: "folder", 10: "link" };
const HAS = { size: 1, owner: 2, mode: 4, times: 8, more: 0x8000_0000 };

/** A number takes 32 bits and a bigint 64. */
export type Field = number | bigint | string | Buffer;

function encoded(field: Field): Buffer {
  if (typeof field === "string") return encoded(Buffer.from(field));
  if (typeof field === "object") return Buffer.concat([encoded(field.length), field]);
  const bytes = Buffer.alloc(8);
  bytes.writeBigUInt64BE(BigInt(field));
  return typeof field === "bigint" ? bytes : bytes.subarray(4);
}

export function packet(type: number, ...fields: Field[]): Buffer {
  return encoded(Buffer.concat([Buffer.of(type), ...fields.map(encoded)]));
}

/** A reply without its length, whose fields are taken one after the other. */
export class SftpReply {
  private at = 1;

  constructor(private readonly bytes: Buffer) {}

  get type(): number {
    return this.bytes.readUInt8(0);
  }

  number(): number {
    this.at += 4;
    return this.bytes.readUInt32BE(this.at - 4);
  }

  data(): Buffer {
    const length = this.number();
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  attributes(): Attributes {
    const flags = this.number();
    const numbers = (flag: number, count: number): number[] => (flags & flag ? Array.from({ length: count }, () => this.number()) : []);
    const [[high, low = 0], , [mode = 0], [, modified], [extensions = 0]] = [
      numbers(HAS.size, 2),
      numbers(HAS.owner, 2),
      numbers(HAS.mode, 1),
      numbers(HAS.times, 2),
      numbers(HAS.more, 1),
    ];
    for (let skipped = 0; skipped < 2 * extensions; skipped++) this.data();
    return { kind: KINDS[(mode >> 12) & 15] ?? "special", size: high === undefined ? undefined : high * 2 ** 32 + low, modified };
  }

  names(): (Attributes & { name: string })[] {
    const names = [];
    for (let left = this.number(); left > 0; left--) {
      const [name] = [this.data(), this.data()];
      names.push({ name: name.toString(), ...this.attributes() });
    }
    return names;
  }
}
