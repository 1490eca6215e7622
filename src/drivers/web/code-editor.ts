// Only a code editor's own keys select the lines that it has not drawn.
import { isDeepStrictEqual } from "node:util";
import type { ShownText } from "../../core/model/blind-spots.ts";
import type { UiNode } from "../../core/model/node.ts";
import { KEY_SETTLE_MS } from "../../platform/page/document.ts";
import type { PageFrame } from "./page-frame.ts";
import type { Tab } from "./tab.ts";

async function selectAll(tab: Tab, frame: PageFrame): Promise<void> {
  await tab.page.keyboard.press("ControlOrMeta+a");
  await tab.ask(frame, "settle", KEY_SETTLE_MS);
}

/** The editor has the focus. */
export async function replaceCode(tab: Tab, frame: PageFrame, node: UiNode, text: string): Promise<void> {
  await selectAll(tab, frame);
  await tab.ask(frame, "start");
  if (!text) return tab.page.keyboard.press("Delete");
  // An editor may take one character for a typed one even if it is pasted, and put its pair around the selection.
  const padded = text.length === 1 ? `${text}x` : text;
  if (!(await tab.askOnce(frame, "paste", node.key, padded))) await tab.page.keyboard.insertText(padded);
  if (padded === text) return;
  await tab.ask(frame, "settle", KEY_SETTLE_MS);
  await tab.page.keyboard.press("Backspace");
}

/** Reads an editor that keeps its text to itself, by copying all of it. The selection and the focus are then put back. */
export async function copyCode(tab: Tab, frame: PageFrame, node: UiNode, mayTouch: boolean): Promise<ShownText> {
  const unread: ShownText = { text: "", blindSpots: [{ kind: "untold", node, detail: "the editor does not hand out its text" }] };
  const focused = await tab.ask(frame, "focused");
  if (!mayTouch || !(await tab.ask(frame, "focus", node.key))) return unread;
  const before = await tab.ask(frame, "copy", node.key);
  await selectAll(tab, frame);
  const all = await tab.ask(frame, "copy", node.key);
  const isAll = (copied: typeof all): boolean => isDeepStrictEqual(copied, all);
  if (!isAll(before)) {
    if (await tab.ask(frame, "undoesSelection", node.key)) await tab.page.keyboard.press("ControlOrMeta+u");
    if (isAll(await tab.ask(frame, "copy", node.key))) await tab.page.keyboard.press("ArrowRight");
    await tab.ask(frame, "settle", KEY_SETTLE_MS);
  }
  if (focused !== node.key) await (focused ? tab.ask(frame, "focus", focused) : tab.ask(frame, "blur", node.key));
  // With nothing to select, an editor copies its one empty line.
  return all ? { text: all.isCaretLine ? "" : all.text.replaceAll("\r\n", "\n"), blindSpots: [] } : unread;
}
