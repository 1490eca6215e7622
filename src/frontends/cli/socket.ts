import { connect, type Socket } from "node:net";
import { type Connection, lineOf } from "./link.ts";

export function tryConnect(address: string): Promise<Socket | undefined> {
  return new Promise((resolve) => {
    const socket = connect(address, () => resolve(socket)).on("error", () => resolve(undefined));
  });
}

/** Nothing if no process listens there. */
export async function sendOverSocket(address: string, request: object): Promise<Connection | undefined> {
  const socket = await tryConnect(address);
  if (!socket) return undefined;
  socket.setEncoding("utf8").write(lineOf(request));
  return { listen: (onText, onClose) => void socket.on("data", onText).on("close", onClose), close: () => void socket.destroy() };
}
