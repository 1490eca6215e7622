import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

/** Passes connections on to a port of this machine, and adds so much to each round trip. `pull` is a cable that comes out. */
export async function slowLink(port: number, roundTripMs = 0) {
  const sockets: Socket[] = [];
  const pulled = new Set<Socket>();
  const traffic = { bytesSent: 0, mostReceivedASecond: 0 };
  function pass(from: Socket, to: Socket) {
    const later = (work: () => void) => pulled.has(from) || (roundTripMs ? setTimeout(work, roundTripMs / 2) : work());
    sockets.push(from.setNoDelay());
    from.on("error", () => {});
    from.on("data", (data) => later(() => to.write(data)));
    from.on("close", () => later(() => to.end()));
  }
  const server = createServer((near) => {
    const far = connect(port, "127.0.0.1");
    near.on("data", ({ length }) => (traffic.bytesSent += length));
    far.on("data", ({ length }) => {
      if (traffic.mostReceivedASecond) setTimeout(() => far.resume(), (1000 * length) / traffic.mostReceivedASecond, far.pause());
    });
    pass(near, far);
    pass(far, near);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    port: (server.address() as AddressInfo).port,
    traffic,
    pull() {
      for (const socket of sockets) pulled.add(socket);
    },
    [Symbol.dispose]() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
