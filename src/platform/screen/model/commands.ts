import { PalpaError } from "../../../core/errors.ts";
import { clip, quote } from "../../../core/text/quoting.ts";

// What both compositors' command languages need of the text that goes into them.

/** Neither language has escapes that hold everywhere, so a name with their punctuation is refused. */
export function plainWorkspace(name: string): string {
  if (/^[^\s\p{Cc}"'`\\;,$[\]-][^\p{Cc}"'`\\;,$[\]]*$/u.test(name)) return name;
  throw new PalpaError(
    "bad_input",
    `${quote(clip(name, 80))} cannot name a workspace. Leave out quotes, brackets, \\ ; , $ and a leading -.`,
  );
}

export function plainLayoutMessage(message: string): string {
  if (/^[\w .:+-]+$/.test(message)) return message;
  throw new PalpaError(
    "bad_input",
    "A layout message is words and numbers, such as togglesplit or tabbed. Use dispatch for anything else.",
  );
}

export function exitRefused(): PalpaError {
  return new PalpaError("denied", "exit would end the desktop with every program on it, so palpa does not send it.");
}

export function commandRefused(compositor: string, reason: string): PalpaError {
  return new PalpaError("not_applied", `${compositor} answered ${quote(clip(reason.trim(), 300))}. List the windows, and check the value.`);
}
