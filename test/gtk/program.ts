import { onTestFinished } from "vitest";
import { Palpa } from "../../src/index.ts";
import { folderWith } from "../support/clients.ts";
import { PATIENT } from "../support/java-fixtures.ts";

/** Opens a GTK program that is written in Python, for this test alone. */
export function openProgram(source: string, env: string[] = []) {
  const palpa = new Palpa({ cwd: folderWith({ "app.py": source }).cwd, settings: PATIENT });
  onTestFinished(() => palpa.close());
  return palpa.open({ command: "/usr/bin/python3 app.py", driver: "atspi", env });
}
