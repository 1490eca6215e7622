import { closeSync } from "node:fs";
import { Socket } from "node:net";
import type { Selection } from "../../../core/model/capabilities.ts";
import { boundedSelection } from "../model/selection-limits.ts";
import { WaylandConnection } from "./connection.ts";
import { pipe } from "./syscalls.ts";
import { message } from "./wire.ts";

/** Two names for one protocol. */
const [STANDARD, OLDER] = ["ext_data_control_manager_v1", "zwlr_data_control_manager_v1"];
const [GET_DEVICE, RECEIVE] = [1, 0];
const DEVICE_EVENT = { offer: 0, clipboard: 1, primary: 3 };
const TEXT_TYPES = ["text/plain;charset=utf-8", "UTF8_STRING", "text/plain"];

async function textOnOffer(wayland: WaylandConnection, selection: Selection): Promise<{ offer: number; type?: string }> {
  const manager = wayland.bind(wayland.offered(STANDARD)[0] ?? OLDER, 2);
  const seat = wayland.bind("wl_seat", 1);
  const types = new Set<string>();
  let offer = 0;
  const device = wayland.create((event) => {
    if (event.opcode === DEVICE_EVENT[selection]) offer = event.number();
    if (event.opcode === DEVICE_EVENT.offer) wayland.listen(event.number(), (type) => types.add(`${type.object} ${type.text()}`));
  });
  wayland.send(manager, GET_DEVICE, device, seat);
  await wayland.sync();
  return { offer, type: TEXT_TYPES.find((type) => types.has(`${offer} ${type}`)) };
}

/** On a connection of its own, so that palpa hears of the clipboard only when it is asked to read it. */
export async function readSelection(path: string, selection: Selection): Promise<string> {
  const wayland = await WaylandConnection.open(path);
  let stream: Socket | undefined;
  try {
    const { offer, type } = await textOnOffer(wayland, selection);
    if (!type) return "";
    const { reader, writer } = pipe();
    stream = new Socket({ fd: reader, readable: true, writable: false });
    await wayland.sendWith(writer, () => message(offer, RECEIVE, type)).finally(() => closeSync(writer));
    return await boundedSelection(stream);
  } finally {
    stream?.destroy();
    wayland.close();
  }
}
