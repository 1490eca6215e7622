import { readFileSync } from "node:fs";
import { connect, type Socket } from "node:net";
import { homedir, hostname } from "node:os";
import { join } from "node:path";
import { messageOf, PalpaError } from "../../../core/errors.ts";
import type { Environment } from "../../../system/programs.ts";
import { MessageBuffer } from "../transport/message-buffer.ts";
import { pack, padded } from "./wire.ts";

export interface Setup {
  socket: Socket;
  root: number;
  /** The first id that this client may give to something of its own. */
  firstId: number;
  firstKeycode: number;
  lastKeycode: number;
}

const COOKIE = "MIT-MAGIC-COOKIE-1";
const ANY_ADDRESS = 0xffff;
const HANDSHAKE_MS = 20_000;

function cookieFor(display: string, env: Environment): Buffer | undefined {
  const found: { here: boolean; cookie: Buffer }[] = [];
  try {
    const file = readFileSync(env.XAUTHORITY ?? join(env.HOME ?? homedir(), ".Xauthority"));
    for (let at = 0; at < file.length; ) {
      const family = file.readUInt16BE(at);
      at += 2;
      const field = (): Buffer => {
        const start = at + 2;
        at = start + file.readUInt16BE(at);
        return file.subarray(start, at);
      };
      const [address, number, method, cookie] = [String(field()), String(field()), String(field()), field()];
      if (method === COOKIE && (number === "" || number === display))
        found.push({ here: family === ANY_ADDRESS || address === hostname(), cookie });
    }
  } catch {
    // Many servers ask for no cookie, and one that does will say so.
  }
  return (found.find(({ here }) => here) ?? found[0])?.cookie;
}

function rootOf(reply: Buffer, screen: number): number {
  let at = 40 + ((reply.readUInt16LE(24) + 3) & ~3) + 8 * reply.readUInt8(29);
  for (let skipped = 0; skipped < screen; skipped++) {
    let depths = reply.readUInt8(at + 39);
    for (at += 40; depths > 0; depths--) at += 8 + 24 * reply.readUInt16LE(at + 2);
  }
  return reply.readUInt32LE(at);
}

/** Connects to the server that `DISPLAY` names, with the cookie from `XAUTHORITY`. */
export function handshake(env: Environment): Promise<Setup> {
  const [, host = "", display, screen = "0"] = /^(.*):(\d+)(?:\.(\d+))?$/.exec(env.DISPLAY ?? "") ?? [];
  const refusal = (why: string): PalpaError =>
    new PalpaError(
      "missing_dependency",
      `The X server ${JSON.stringify(env.DISPLAY ?? "")} cannot be reached: ${why}. Check DISPLAY and XAUTHORITY, or use display: private.`,
    );
  if (display === undefined) return Promise.reject(refusal("that is no display's name"));
  const socket = host && host !== "unix" ? connect(6000 + Number(display), host).setNoDelay() : connect(`/tmp/.X11-unix/X${display}`);
  const cookie = cookieFor(display, env) ?? Buffer.alloc(0);
  const method = Buffer.from(cookie.length > 0 ? COOKIE : "");
  socket.write(Buffer.concat([pack("222222", 0x6c, 11, 0, method.length, cookie.length, 0), padded(method), padded(cookie)]));
  return new Promise((resolve, reject) => {
    const fail = (why: string): void => {
      socket.destroy();
      reject(refusal(why));
    };
    const accept = (reply: Buffer): void => {
      if (reply[0] !== 1) fail(reply.toString("latin1", 8, 8 + reply.readUInt8(1)).trim());
      else if (Number(screen) >= reply.readUInt8(28)) fail(`it has no screen ${screen}`);
      else {
        socket.setTimeout(0).removeAllListeners("data");
        resolve({
          socket,
          root: rootOf(reply, Number(screen)),
          firstId: reply.readUInt32LE(12),
          firstKeycode: reply.readUInt8(34),
          lastKeycode: reply.readUInt8(35),
        });
      }
    };
    const incoming = new MessageBuffer(8, (header) => 8 + 4 * header.readUInt16LE(6), accept);
    socket.on("data", (chunk) => incoming.add(chunk));
    socket.on("error", (error) => fail(messageOf(error))).on("close", () => fail("it hung up"));
    socket.setTimeout(HANDSHAKE_MS, () => fail("it does not answer"));
  });
}
