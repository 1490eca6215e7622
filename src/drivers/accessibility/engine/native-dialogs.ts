// JavaFX leaves its file dialogs to the system, and its list of windows lacks them. The desktop's has them.
import { hasCode } from "../../../core/errors.ts";
import type { DesktopWindow } from "../../../platform/screen/model/desktop.ts";
import type { Accessible } from "./source.ts";

function dialogOf({ id, title, rect, focused }: DesktopWindow): Accessible {
  const traits: Accessible["traits"] = focused ? ["modal", "active"] : ["modal"];
  return { key: `native${id}`, role: "dialog", name: title, traits, bounds: rect, native: { id, rect }, unseen: "unexposed" };
}

/** The program's windows on the desktop that are none of those that its toolkit has `listed`. */
export async function nativeDialogs(listed: Accessible[], onDesktop: () => Promise<DesktopWindow[]>): Promise<Accessible[]> {
  const shown = listed.filter(({ traits }) => !traits.includes("hidden"));
  // Such a dialog takes the focus from the window that opened it.
  if (shown.length === 0 || shown.some(({ traits }) => traits.includes("active") || traits.includes("swing"))) return [];
  const windows = await onDesktop().catch((error: unknown) => (hasCode(error, "unsupported") ? [] : Promise.reject(error)));
  return windows.length > shown.length ? windows.filter(({ title }) => !shown.some(({ name }) => name === title)).map(dialogOf) : [];
}
