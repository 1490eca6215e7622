// A system's file dialog works on timers, during which the program seems to be at rest.
import type { Input } from "../../../core/model/driver.ts";
import { TYPING_PAUSE_MS } from "../../../core/model/keys.ts";
import { pause, poll } from "../../../core/waiting.ts";
import { isNativeDialog } from "./native-dialogs.ts";
import type { Accessible } from "./source.ts";
import { isShown } from "./states.ts";

const CLOSE_MS = 1000;

/** GTK's own is part of the tree. */
export type FileDialogKind = "native" | "gtk";

export function fileDialogAmong(windows: Accessible[], isFromAgent: boolean): FileDialogKind | undefined {
  if (isFromAgent) return windows.some(isNativeDialog) ? "native" : undefined;
  return windows.some((window) => window.role === "file chooser" && isShown(window)) ? "gtk" : undefined;
}

const isEnter = (input: Input): boolean => input.kind === "press" && "named" in input.chord && input.chord.named === "Enter";

function mayAnswer(input: Input, dialog: FileDialogKind): boolean {
  if (input.kind !== "pointer") return dialog === "native" ? input.kind === "press" : isEnter(input);
  return dialog === "native" || input.gesture === "double_click" || (input.gesture === "click" && input.at.node?.role === "button");
}

export class FileDialogPacing {
  private typedAt = 0;

  /** `lookAgain` gives the file dialog that is open now. */
  constructor(private readonly lookAgain: () => Promise<FileDialogKind | undefined>) {}

  async around(input: Input, dialog: FileDialogKind | undefined, deliver: () => Promise<void>): Promise<void> {
    if (!dialog) return deliver();
    if (isEnter(input)) await pause(Math.max(0, this.typedAt + TYPING_PAUSE_MS - Date.now()));
    await deliver();
    if (input.kind === "type" || input.kind === "fill") this.typedAt = Date.now();
    else if (mayAnswer(input, dialog)) await poll(CLOSE_MS, async () => !(await this.lookAgain()) || undefined);
  }
}
