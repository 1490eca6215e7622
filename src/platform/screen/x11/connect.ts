import type { Environment } from "../../../system/programs.ts";
import type { Desktop, DesktopListener } from "../model/desktop.ts";
import { arrange } from "./arrange.ts";
import { XConnection } from "./connection.ts";
import { FakeInput } from "./fake-input.ts";
import { handshake } from "./handshake.ts";
import { X11Keyboard } from "./keyboard.ts";
import { capture } from "./screen.ts";
import { readSelection } from "./selection.ts";
import { focusOf, processesOf, stateOf } from "./windows.ts";
import { EVENT_MASK_FIELD, OPCODE, PROPERTY_CHANGES, pack, request } from "./wire.ts";

const SUBSTRUCTURE_AND_PROPERTIES = (1 << 19) | PROPERTY_CHANGES;

/** The X11 desktop that `env` names. `Gestures` clicks and types on it, and `carryOut` arranges its windows. */
export async function connectX11(env: Environment, listener: DesktopListener = {}): Promise<Desktop> {
  const x = new XConnection(await handshake(env), listener);
  x.send(request(OPCODE.ChangeWindowAttributes, 0, pack("444", x.root, EVENT_MASK_FIELD, SUBSTRUCTURE_AND_PROPERTIES)));
  const xtest = await x.extension("XTEST");
  const input = new FakeInput(x, xtest, env);
  return {
    name: "X11",
    pointer: input,
    keyboard: new X11Keyboard(x, input),
    state: () => stateOf(x),
    focus: () => focusOf(x),
    arrange: (wish) => arrange(x, wish),
    capture: (area) => capture(x, area),
    readSelection: (selection) => readSelection(env, selection),
    processes: () => processesOf(x),
    lacksForInput: () => (xtest ? [] : ["XTEST"]),
    sync: () => x.sync(),
    close: async () => {
      x.close();
      await input.close();
    },
  };
}
