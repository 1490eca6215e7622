import type { Command } from "../session/command.ts";
import { act } from "./act.ts";
import { apps } from "./apps.ts";
import { audit } from "./audit.ts";
import { browser } from "./browser.ts";
import { clipboard } from "./clipboard.ts";
import { close } from "./close.ts";
import { diagnose } from "./diagnose.ts";
import { doctor } from "./doctor.ts";
import { expect } from "./expect.ts";
import { explore } from "./explore.ts";
import { find } from "./find.ts";
import { invoke } from "./invoke.ts";
import { logs } from "./logs.ts";
import { open } from "./open.ts";
import { read } from "./read.ts";
import { readFile } from "./read-file.ts";
import { run } from "./run.ts";
import { scenario } from "./scenario.ts";
import { screenshot } from "./screenshot.ts";
import { snapshot } from "./snapshot.ts";
import { task } from "./task.ts";
import { window } from "./window.ts";

/** Every command, under its name in the library. Each frontend and the reference derive from this. */
export const CATALOG = {
  apps,
  open,
  close,
  snapshot,
  find,
  read,
  screenshot,
  act,
  expect,
  audit,
  logs,
  window,
  browser,
  invoke,
  clipboard,
  run,
  scenario,
  explore,
  task,
  diagnose,
  readFile,
  doctor,
};

export const COMMANDS: Command[] = Object.values(CATALOG);
