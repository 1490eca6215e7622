import { clip } from "../core/quoting.ts";
import type { Arguments } from "./model.ts";

const UNTOLD = ["action", "timeout_ms", "secret", "frames"];
const PLAIN = ["target", "loose", "url", "command"];

/** A step in a few words: `fill Name value="Ada"`. It is cut only after secrets are masked. */
export function titleOf(command: string, written: Arguments): string {
  const head = command === "act" ? [written.action] : [command, written.action];
  const rest = Object.entries(written)
    .filter(([name, value]) => !UNTOLD.includes(name) && value !== undefined)
    .map(([name, value]) =>
      PLAIN.includes(name) && !(name === "url" && command !== "open")
        ? value
        : `${name}=${typeof value === "string" ? `"${value}"` : value}`,
    );
  return [...head, ...rest].filter(Boolean).join(" ");
}

export function oneLine(title: string, length = 200): string {
  return clip(title.replace(/\s+/g, " "), length);
}
