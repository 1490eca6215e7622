import { closeSync, ftruncateSync } from "node:fs";
import type { Socket } from "node:net";
import koffi from "koffi";

// What Wayland needs and Node lacks: descriptors sent over a socket, and shared memory.
const libc = koffi.load(null);
const ioVector = koffi.struct({ base: "void *", length: "size_t" });
const messageHeader = koffi.struct({
  name: "void *",
  nameLength: "uint32_t",
  vectors: koffi.pointer(ioVector),
  vectorCount: "size_t",
  control: "void *",
  controlLength: "size_t",
  flags: "int",
});
const sendmsg = libc.func("sendmsg", "intptr_t", ["int", koffi.pointer(messageHeader), "int"]);
const memfdCreate = libc.func("int memfd_create(const char *, unsigned int)");
const mmap = libc.func("void *mmap(void *, size_t, int, int, int, long)");
const munmap = libc.func("int munmap(void *, size_t)");
const getsockopt = libc.func("int getsockopt(int, int, int, void *, void *)");
const pipe2 = libc.func("int pipe2(void *, int)");

const [SOL_SOCKET, SCM_RIGHTS, SO_PEERCRED, MSG_NOSIGNAL] = [1, 1, 17, 0x4000];
const [MFD_CLOEXEC, O_CLOEXEC, READ_AND_WRITE, MAP_SHARED] = [1, 0x80000, 3, 1];
const WORD = koffi.sizeof("size_t");

function checked(call: string, result: number): number {
  if (result < 0) throw new Error(`${call} failed with errno ${koffi.errno()}`);
  return result;
}

export function descriptorOf(socket: Socket): number {
  return Number(Reflect.get(socket, "_handle")?.fd ?? -1);
}

/** The process at the other end, where it is in this pid namespace. */
export function peerOf(socket: Socket): number | undefined {
  const credentials = new Int32Array(3);
  getsockopt(descriptorOf(socket), SOL_SOCKET, SO_PEERCRED, credentials, Uint32Array.of(credentials.byteLength));
  return credentials[0] || undefined;
}

/** It passes by Node's own queue, so that must be empty. */
export function sendWithDescriptor(socket: Socket, bytes: Buffer, descriptor: number): void {
  const control = Buffer.alloc(2 * WORD + 8);
  control.writeUInt32LE(WORD + 12);
  for (const [index, value] of [SOL_SOCKET, SCM_RIGHTS, descriptor].entries()) control.writeInt32LE(value, WORD + 4 * index);
  const vectors = { base: bytes, length: bytes.length };
  const header = { name: null, nameLength: 0, vectors, vectorCount: 1, control, controlLength: control.length, flags: 0 };
  checked("sendmsg", sendmsg(descriptorOf(socket), header, MSG_NOSIGNAL));
}

export function memoryFile(): number {
  return checked("memfd_create", memfdCreate("palpa", MFD_CLOEXEC));
}

export function pipe(): { reader: number; writer: number } {
  const ends = new Int32Array(2);
  checked("pipe2", pipe2(ends, O_CLOEXEC));
  return { reader: ends[0] ?? -1, writer: ends[1] ?? -1 };
}

export interface SharedMemory {
  descriptor: number;
  bytes: ArrayBuffer;
  /** `bytes` must not be touched afterwards. */
  release(): void;
}

export function sharedMemory(size: number): SharedMemory {
  const descriptor = memoryFile();
  ftruncateSync(descriptor, size);
  const address = mmap(null, size, READ_AND_WRITE, MAP_SHARED, descriptor, 0);
  checked("mmap", BigInt.asIntN(8 * WORD, koffi.address(address)) === -1n ? -1 : 0);
  const release = (): void => {
    munmap(address, size);
    closeSync(descriptor);
  };
  return { descriptor, bytes: koffi.view(address, size), release };
}
