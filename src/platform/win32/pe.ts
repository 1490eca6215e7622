const MACHINES: Record<number, string> = { 332: "ia32", 34404: "x64", 43620: "arm64" };
const VERSION_MARK = Buffer.from([0xbd, 0x04, 0xef, 0xfe, 0, 0, 1, 0]);

/** What a Windows program or library says of itself. */
export interface PeFile {
  arch: string;
  /** In lower case. */
  imports: string[];
  version?: string;
}

function readPe(bytes: Buffer): PeFile | undefined {
  const header = bytes.readUInt32LE(0x3c);
  if (bytes.toString("latin1", 0, 2) !== "MZ" || bytes.readUInt32LE(header) !== 0x4550) return undefined;
  const optional = header + 24;
  const table = optional + bytes.readUInt16LE(header + 20);
  const sections = Array.from({ length: Math.min(bytes.readUInt16LE(header + 6), 96) }, (_, index) => {
    const field = (offset: number): number => bytes.readUInt32LE(table + index * 40 + offset);
    return { address: field(12), size: field(16), start: field(20) };
  });
  const offsetOf = (wanted: number): number | undefined => {
    const section = sections.find(({ address, size }) => wanted >= address && wanted < address + size);
    return section && wanted - section.address + section.start;
  };
  const directory = (index: number): number | undefined =>
    offsetOf(bytes.readUInt32LE(optional + (bytes.readUInt16LE(optional) === 0x20b ? 112 : 96) + index * 8));
  const imports: string[] = [];
  for (let entry = directory(1); entry !== undefined; entry += 20) {
    const name = offsetOf(bytes.readUInt32LE(entry + 12));
    if (name === undefined || imports.length >= 1000) break;
    imports.push(
      bytes
        .toString("latin1", name, name + 260)
        .replace(/\0.*/s, "")
        .toLowerCase(),
    );
  }
  const resources = directory(2);
  const mark = resources === undefined ? -1 : bytes.indexOf(VERSION_MARK, resources);
  const version = mark < 0 ? undefined : [10, 8, 14].map((offset) => bytes.readUInt16LE(mark + offset)).join(".");
  return { arch: MACHINES[bytes.readUInt16LE(header + 4)] ?? "an unknown architecture", imports, version };
}

/** Nothing for a file of any other kind, or one that is cut short. */
export function parsePe(bytes: Buffer): PeFile | undefined {
  try {
    return readPe(bytes);
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
