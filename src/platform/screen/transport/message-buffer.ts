/** Cuts a stream of bytes into messages, and copies a long one only once. */
export class MessageBuffer {
  private chunks: Buffer[] = [];
  private length = 0;
  private needed: number;

  constructor(
    private readonly headerBytes: number,
    private readonly sizeOf: (header: Buffer) => number,
    private readonly receive: (message: Buffer) => void,
  ) {
    this.needed = headerBytes;
  }

  add(chunk: Buffer): void {
    this.chunks.push(chunk);
    this.length += chunk.length;
    if (this.length < this.needed) return;
    let rest = this.chunks.length === 1 ? chunk : Buffer.concat(this.chunks);
    for (;;) {
      this.needed = rest.length < this.headerBytes ? this.headerBytes : Math.max(this.sizeOf(rest), this.headerBytes);
      if (rest.length < this.needed) break;
      this.receive(rest.subarray(0, this.needed));
      rest = rest.subarray(this.needed);
    }
    this.chunks = rest.length > 0 ? [rest] : [];
    this.length = rest.length;
  }
}
