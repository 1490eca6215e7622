import { existsSync, readFileSync } from "node:fs";
import type { BrowserContext } from "playwright-core";
import * as z from "zod";
import { PalpaError } from "../../core/errors.ts";
import { writeAtomically } from "../../system/files.ts";
import type { SessionStore } from "./session-storage.ts";

export type LoginState = Awaited<ReturnType<BrowserContext["storageState"]>> & { sessionStorage: SessionStore[] };

/** Playwright's storage state with a version beside it, so that either tool reads the other's file. */
const loginFile = z.looseObject({
  version: z.number().default(1),
  cookies: z.array(z.custom<LoginState["cookies"][number]>()),
  origins: z.array(z.custom<LoginState["origins"][number]>()),
  sessionStorage: z.array(z.object({ origin: z.string(), entries: z.array(z.tuple([z.string(), z.string()])) })).default([]),
});

export function readLogin(path: string): LoginState {
  if (!existsSync(path))
    throw new PalpaError("not_found", `There is no saved login ${path}. Use browser list_logins, or log in and save_login.`);
  let login: z.output<typeof loginFile>;
  try {
    login = loginFile.parse(JSON.parse(readFileSync(path, "utf8").replace(/^\ufeff/, "")));
  } catch {
    throw new PalpaError("bad_input", `The saved login ${path} is damaged, and was left as it is. Log in, and save it under another name.`);
  }
  if (login.version > 1) throw new PalpaError("unsupported", `The saved login ${path} is from a newer palpa. Upgrade palpa.`);
  return { cookies: login.cookies, origins: login.origins, sessionStorage: login.sessionStorage };
}

export function writeLogin(path: string, state: LoginState, overwrite: boolean): void {
  // Saving again renews a login, but never replaces a file that is something else or damaged.
  if (existsSync(path) && !overwrite) readLogin(path);
  writeAtomically(path, JSON.stringify({ version: 1, ...state }), { overwrite: true });
}
