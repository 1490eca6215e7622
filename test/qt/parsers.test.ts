import fc from "fast-check";
import { expect, test } from "vitest";
import { qtInMaps } from "../../src/drivers/qt/platform/unix.ts";
import { buildOfCores } from "../../src/drivers/qt/platform/windows-build.ts";
import { type PeFile, parsePe } from "../../src/platform/win32/pe.ts";

/** A 64-bit library with one section, which holds its imports and its version. */
function library(imports: string[], [major, minor, patch]: number[]) {
  const bytes = Buffer.alloc(4096);
  const [address, start] = [0x3000, 0x200];
  bytes.write("MZ");
  bytes.writeUInt32LE(0x40, 0x3c);
  bytes.write("PE\0\0\x64\x86\x01", 0x40, "latin1");
  bytes.writeUInt16LE(240, 0x54);
  bytes.writeUInt16LE(0x20b, 0x58);
  bytes.writeUInt32LE(address, 0x58 + 120);
  bytes.writeUInt32LE(address + 0x800, 0x58 + 128);
  for (const [index, value] of [address, 4096 - start, start].entries()) bytes.writeUInt32LE(value, 0x58 + 240 + 12 + 4 * index);
  for (const [index, name] of imports.entries()) {
    bytes.writeUInt32LE(address + 0x200 + 32 * index, start + 20 * index + 12);
    bytes.write(name, start + 0x200 + 32 * index);
  }
  bytes.write("bd04effe00000100", start + 0x810, "hex");
  for (const [index, value] of [minor, major, 0, patch].entries()) bytes.writeUInt16LE(value, start + 0x818 + 2 * index);
  return bytes;
}

const names = fc.array(fc.stringMatching(/^[A-Za-z0-9+_-]{1,20}\.dll$/), { maxLength: 12 });
const version = fc.array(fc.nat(99), { minLength: 3, maxLength: 3 });

test("a library's architecture, imports and version are read", () => {
  const property = fc.property(names, version, (imports, parts) => {
    expect(parsePe(library(imports, parts))).toEqual({
      arch: "x64",
      imports: imports.map((name) => name.toLowerCase()),
      version: parts.join("."),
    });
  });
  fc.assert(property, { seed: 9 });
});

test("a damaged library throws nothing", () => {
  const property = fc.property(fc.array(fc.tuple(fc.nat(0x260), fc.nat(255))), fc.nat(4096), (changes, length) => {
    const bytes = library(["a.dll"], [6, 4, 2]);
    for (const [at, byte] of changes) bytes[at] = byte;
    expect(() => parsePe(bytes.subarray(0, length))).not.toThrow();
  });
  fc.assert(property, { seed: 9, numRuns: 2000 });
});

test.each([
  [["Qt6Core.dll"], ["msvcp140.dll", "vcruntime140_1.dll"], { major: 6, compiler: "msvc", debug: false }],
  [["Qt5Cored.dll"], ["msvcp140d.dll"], { major: 5, compiler: "msvc", debug: true }],
  [["Qt6Core.dll"], ["libstdc++-6.dll", "msvcrt.dll"], { compiler: "mingw", debug: false }],
  [["Qt6Core.dll"], ["libc++.dll"], { compiler: "llvm-mingw" }],
  [["Qt6Core.dll"], ["msvcp140d.dll"], { doubt: expect.stringContaining("disagree") }],
  [["Qt6Core.dll"], ["msvcp140.dll", "libstdc++-6.dll"], { doubt: expect.stringContaining("two compilers") }],
  [["Qt6Core.dll"], ["kernel32.dll"], { doubt: expect.stringContaining("no C++ runtime") }],
  [["Qt6Core.dll", "Qt6Cored.dll"], ["msvcp140.dll"], { doubt: expect.stringContaining("two Qts") }],
])("%s that imports %s", (cores, imports, expected) => {
  const read = (): PeFile => ({ arch: "x64", imports });
  expect(
    buildOfCores(
      cores.map((name) => `C:\\App\\${name}`),
      read,
    ),
  ).toMatchObject(expected);
});

test("Qt is found in a process's maps, in any folder, also where it was replaced", () => {
  const property = fc.property(fc.stringMatching(/^[a-z (é.-]{1,20}$/), fc.boolean(), (folder, deleted) => {
    const line = (name: string) => `7f00-7f10 r--p 00000000 fe:01 42        /${folder}/${name}${deleted ? " (deleted)" : ""}`;
    const maps = ["libQt6Gui.so.6.4.2", "libQt6Gui.so.6.4.2", "libQt6GuiExtras.so", "libpalpa-qt6-quick.so", "libpalpa-qt6.so"].map(line);
    expect(qtInMaps(maps.join("\n"))).toEqual({ gui: [`/${folder}/libQt6Gui.so.6.4.2`], probe: `/${folder}/libpalpa-qt6.so` });
  });
  fc.assert(property, { seed: 9 });
});
