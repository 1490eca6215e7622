// Loading Node's socket code takes a quarter as long as Node's own start. So on Linux the background process also offers a pair of
// FIFOs, which need only node:fs. A pair serves one call, and a client that gets none uses the socket.
import { closeSync, constants, openSync, read, readlinkSync, unlinkSync, writeFileSync, writeSync } from "node:fs";

import { type Connection, lineOf } from "./link.ts";

const LINE_FEED = 10;

/** A symbolic link to the name of the pair on offer. No name is used twice. */
export const offerAt = (address: string): string => `${address}.offer`;
export const fifosOf = (name: string): { requests: string; responses: string } => ({ requests: `${name}.in`, responses: `${name}.out` });

function connectionOf(requests: number, responses: number): Connection {
  let [isReading, isClosed] = [false, false];
  const chunks: Buffer[] = [];
  const listen: Connection["listen"] = (onText, onClose) => {
    const buffer = Buffer.allocUnsafeSlow(65_536);
    isReading = true;
    read(responses, buffer, 0, buffer.length, null, (error, length) => {
      isReading = false;
      if (isClosed) closeSync(responses);
      else if (error || length === 0) onClose();
      // A chunk may end inside a character, and a line does not.
      else if (chunks.push(buffer.subarray(0, length)) && buffer[length - 1] === LINE_FEED)
        onText(Buffer.concat(chunks.splice(0)).toString());
      if (!isClosed) listen(onText, onClose);
    });
  };
  const close = (): void => {
    if (isClosed) return;
    isClosed = true;
    closeSync(requests);
    // Node cannot exit while a read waits.
    if (isReading) writeFileSync(`/proc/self/fd/${responses}`, "\n");
    else closeSync(responses);
  };
  return { listen, close };
}

/** Nothing if no pair is free, its process has gone, or the request does not fit. No call has then been made. */
export function sendOverFifos(address: string, request: object): Connection | undefined {
  const opened: number[] = [];
  const open = (path: string, flags: number): number => {
    const descriptor = openSync(path, flags);
    opened.push(descriptor);
    return descriptor;
  };
  try {
    const paths = fifosOf(readlinkSync(offerAt(address)));
    const requests = open(paths.requests, constants.O_WRONLY | constants.O_NONBLOCK);
    // Of several clients, only one can remove it.
    unlinkSync(paths.requests);
    // Opening it to read would wait for ever if it had no writer.
    const writer = openSync(paths.responses, constants.O_RDWR);
    const responses = open(`/proc/self/fd/${writer}`, constants.O_RDONLY);
    closeSync(writer);
    const line = Buffer.from(lineOf(request));
    if (writeSync(requests, line) === line.length) return connectionOf(requests, responses);
  } catch {
    // The socket will tell whether the process is there.
  }
  for (const descriptor of opened) closeSync(descriptor);
  return undefined;
}
