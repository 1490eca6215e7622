import { once } from "node:events";
import { connect, type Socket } from "node:net";
import { messageOf, PalpaError } from "../../../core/errors.ts";

/** A connection to one of a desktop's sockets. `variables` are those that led to it. */
export async function dial(path: string, variables: string): Promise<Socket> {
  const socket = connect(path);
  try {
    await once(socket, "connect");
  } catch (error) {
    throw new PalpaError(
      "missing_dependency",
      `The desktop cannot be reached: ${messageOf(error)}. Check ${variables}, or use display: private.`,
    );
  }
  // "close" follows every error, and is what its users listen to.
  return socket.on("error", () => {});
}

/** All that is written in one tick leaves in one system call. */
export function writeBatched(socket: Socket, bytes: Buffer): void {
  if (!socket.writableCorked) {
    socket.cork();
    process.nextTick(() => socket.uncork());
  }
  socket.write(bytes);
}

export function desktopGone(): PalpaError {
  return new PalpaError("app_gone", "The compositor has closed the connection. Open the desktop again.");
}
