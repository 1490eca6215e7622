import { clip } from "../../core/text/quoting.ts";
import type { Arguments } from "./model.ts";

const LEFT_OUT = ["action", "timeout_ms", "secret", "frames", "env", "cwd"];
const PLAIN = ["target", "loose", "url", "command"];

function wordsFor(command: string, name: string, value: unknown): string {
  if (PLAIN.includes(name) && (name !== "url" || command === "open")) return String(value);
  const shown = typeof value === "string" ? `"${value}"` : String(value);
  return name === "value" && command !== "expect" ? shown : `${name}=${shown}`;
}

/** A step in a few words: `fill Name "Ada"`. It is cut only after secrets are masked. */
export function titleOf(command: string, written: Arguments): string {
  const head = command === "act" ? [written.action] : [command, written.action];
  const shown = Object.entries(written).filter(([name, value]) => !LEFT_OUT.includes(name) && value !== undefined);
  return [...head, ...shown.map(([name, value]) => wordsFor(command, name, value))].filter(Boolean).join(" ");
}

export function oneLine(title: string, length = 200): string {
  return clip(title.replace(/\s+/g, " "), length);
}
