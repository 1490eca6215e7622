import "./register.ts";
// The clock would jump while a command loads this on first use.
import "../../../src/scenario/operations.ts";

import { afterAll, beforeAll, expect, onTestFinished, vi } from "vitest";
import { COMMANDS } from "../../../src/commands/catalog.ts";
import { Palpa } from "../../../src/index.ts";
import { Session } from "../../../src/session/session.ts";
import { loadSettings } from "../../../src/session/settings.ts";
import { Variables } from "../../../src/system/variables.ts";
import { screens } from "./register.ts";

// The clock jumps to the next timer whenever nothing else is left to do, so a wait of any length takes no real time.
beforeAll(() => void vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date"] }).setTimerTickMode("nextTimerAsync"));
afterAll(() => void vi.useRealTimers());

/** Makes a screen known, and gives the name that `open memory=` takes. */
export function screen(build) {
  const name = `screen${screens.size + 1}`;
  screens.set(name, { build });
  return name;
}

export { screens };
export const uiOf = (name: string) => screens.get(name).ui;

/** Opens a screen through the library. `ui` is the app itself, which tells what really happened. */
export async function open(build, settings = {}) {
  const [memory, palpa] = [screen(build), new Palpa({ settings })];
  onTestFinished(() => palpa.close());
  const app = await palpa.open({ memory });
  return { app, palpa, ui: uiOf(memory) };
}

/** A session as an MCP client has it: calls are recorded, and may become tasks. */
export function client(settings = {}, own = {}) {
  const session = new Session(COMMANDS);
  const cwd = process.env.PALPA_HOME;
  const caller = {
    frontend: "mcp",
    cwd,
    env: process.env,
    settings: loadSettings(cwd, process.env, settings),
    variables: new Variables({}),
    progress() {},
    ...own,
  };
  const call = (name: string, input = {}, signal = new AbortController().signal) => session.call(name, input, { ...caller, signal });
  return { call, close: () => session.close() };
}

export async function connect(build, settings = {}, own = {}) {
  const [memory, { call, close }] = [screen(build), client(settings, own)];
  onTestFinished(close);
  await call("open", { memory });
  return { call, memory, ui: uiOf(memory), act: (action: string, target?: string, more = {}) => call("act", { action, target, ...more }) };
}

export const refused = (attempt: Promise<unknown>, code: string, message = /./) =>
  expect(attempt).rejects.toMatchObject({ code, message: expect.stringMatching(message) });

export const refOf = async (app, selector: string) => (await app.find(selector)).matches[0].ref;
