import { PalpaError } from "../../../core/errors.ts";
import { LIMITS } from "../../../core/limits.ts";
import { TIMED_OUT, within } from "../../../core/waiting.ts";

const OWNER_MS = 5000;

async function collect(chunks: AsyncIterable<Buffer>): Promise<string> {
  const kept: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > LIMITS.valueBytes) throw new PalpaError("too_large", "The clipboard holds over 1 MB of text. Paste it into a file instead.");
    kept.push(chunk);
  }
  return Buffer.concat(kept).toString();
}

/** A selection comes from the program that owns it, which may be frozen or may never stop. */
export async function boundedSelection(chunks: AsyncIterable<Buffer>): Promise<string> {
  const text = await within(OWNER_MS, collect(chunks));
  if (text !== TIMED_OUT) return text;
  throw new PalpaError("timeout", "The program that holds the clipboard does not hand it over. Resume that program, or copy again.");
}
