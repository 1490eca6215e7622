// A walk asks thousands of objects the same few questions, and encoding those took half of its time. So each question is encoded once.
import { createRequire } from "node:module";

export interface MethodCall {
  destination?: string;
  path: string;
  interface: string;
  member: string;
  signature?: string;
  body?: unknown[];
  flags?: number;
}

const { marshall } = createRequire(import.meta.url)("@homebridge/dbus-native/lib/message.js") as {
  marshall(message: MethodCall & { serial: number }): Buffer;
};

/** In a message whose first header field is the path. */
const [SERIAL_AT, PATH_AT] = [8, 24];
const KEPT_QUESTIONS = 5000;
const questions = new Map<string, Buffer>();

export function encodeCall(call: MethodCall, serial: number): Buffer {
  const { destination, path, member, signature = "", body, flags } = call;
  // Any other may hold a user's text, which is not to be kept.
  if (!member.startsWith("Get")) return marshall({ ...call, serial });
  const key = `${destination} ${path.length} ${call.interface} ${member} ${flags} ${signature} ${body}`;
  if (questions.size >= KEPT_QUESTIONS) questions.clear();
  const model = questions.get(key) ?? marshall({ ...call, serial });
  questions.set(key, model);
  const message = Buffer.from(model);
  message.writeUInt32LE(serial, SERIAL_AT);
  message.write(path, PATH_AT, "latin1");
  return message;
}
