// Only a code editor's own keys select the lines that it has not drawn.
import type { ShownText } from "../../core/model/blind-spots.ts";
import type { UiNode } from "../../core/model/node.ts";
import type { PageFrame } from "./page-frame.ts";
import type { Tab } from "./tab.ts";

const SETTLE_MS = 500;

async function selectAll(tab: Tab, frame: PageFrame): Promise<void> {
  await tab.page.keyboard.press("ControlOrMeta+a");
  await tab.ask(frame, "settle", SETTLE_MS);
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
  await tab.ask(frame, "settle", SETTLE_MS);
  await tab.page.keyboard.press("Backspace");
}

/** Reads an editor that keeps its text to itself, by copying all of it. That leaves its caret at the end. */
export async function copyCode(tab: Tab, frame: PageFrame, node: UiNode, mayTouch: boolean): Promise<ShownText> {
  const unread: ShownText = { text: "", blindSpots: [{ kind: "untold", node, detail: "the editor does not hand out its text" }] };
  const focused = await tab.ask(frame, "focused");
  if (!mayTouch || !(await tab.ask(frame, "focus", node.key))) return unread;
  await selectAll(tab, frame);
  const text = await tab.ask(frame, "copy", node.key);
  await tab.page.keyboard.press("ArrowRight");
  if (focused && focused !== node.key) await tab.ask(frame, "focus", focused);
  // With nothing to select, an editor copies its one empty line.
  return text === undefined ? unread : { text: text.replaceAll("\r\n", "\n").replace(/^\n$/, ""), blindSpots: [] };
}
