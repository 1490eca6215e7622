// JavaFX and AWT leave their file dialogs to the system, and know little or nothing of them. The desktop's list of windows has them.
import { hasCode } from "../../../core/errors.ts";
import type { DesktopWindow } from "../../../platform/screen/model/desktop.ts";
import type { Accessible } from "./source.ts";
import { isShown } from "./states.ts";

/** What AWT keeps of its dialog. */
const isStub = ({ role, children }: Accessible): boolean => role === "file chooser" && !children?.length;

export const isNativeDialog = (window: Accessible): boolean => window.unseen === "unexposed";

function dialogOf({ id, title, rect, focused }: DesktopWindow): Accessible {
  const traits: Accessible["traits"] = focused ? ["modal", "active"] : ["modal"];
  return { key: `native${id}`, role: "dialog", name: title, traits, bounds: rect, native: { id, rect }, unseen: "unexposed" };
}

/** The windows that the agent has `listed`, and the program's others on the desktop. */
export async function withNativeDialogs(listed: Accessible[], onDesktop: () => Promise<DesktopWindow[]>): Promise<Accessible[]> {
  const own = listed.filter((window) => !isStub(window));
  const shown = own.filter(isShown);
  // JavaFX's shows only in that it takes the focus from the window that opened it.
  const mayHaveOne = shown.length > 0 && !shown.some(({ traits }) => traits.includes("active") || traits.includes("swing"));
  if (own.length === listed.length && !mayHaveOne) return listed;
  const windows = await onDesktop().catch((error: unknown) => (hasCode(error, "unsupported") ? [] : Promise.reject(error)));
  const others = windows.length > shown.length ? windows.filter(({ title }) => !shown.some(({ name }) => name === title)) : [];
  return [
    ...own,
    ...(others.length > 0 ? others.map(dialogOf) : listed.filter(isStub).map((stub): Accessible => ({ ...stub, unseen: "unexposed" }))),
  ];
}
