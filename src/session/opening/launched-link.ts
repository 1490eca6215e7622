import type { AppRecord } from "../../core/call/app.ts";
import type { AppLink } from "../../core/model/driver.ts";
import type { CrashFile } from "../../diagnosis/crash/crash-file.ts";

/** The line of a report on stderr that names an error which the program may survive. */
function uncaughtErrors(): (line: string) => string | undefined {
  let place: string | undefined;
  let inTraceback = false;
  return (line) => {
    if (inTraceback && /^\S/.test(line)) {
      inTraceback = false;
      return place ? `${line} (${place})` : line;
    }
    if (inTraceback) place = /^ {2}File "(?:.*\/)?(.*)", line (\d+)/.exec(line)?.slice(1).join(":") ?? place;
    else inTraceback = line === "Traceback (most recent call last):";
    return /^Exception in thread ".*" \S|^\S+:\d+:\d+: runtime error: |^WARNING: ThreadSanitizer/.test(line) ? line : undefined;
  };
}

/** The link of a program that palpa launches. It adds the uncaught errors in its output, and the stack of its crash. */
export function launchedLink(record: AppRecord, crashes: CrashFile | undefined): AppLink {
  const errorIn = uncaughtErrors();
  return {
    log(entry) {
      record.log(entry);
      const text = entry.source === "stderr" && errorIn(entry.text);
      if (text) record.event({ kind: "app_error", text });
    },
    event: (event) => record.event(event),
    changed: () => record.changed(),
    navigated: (response) => record.navigated(response),
    ended(status) {
      record.crashStack ??= crashes?.take(status);
      record.ended(status);
    },
  };
}
