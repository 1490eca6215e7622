// The selected text, and the caret of the field or editor that has the focus.
import type { Tree } from "../../src/core/model/driver.ts";
import { focusedElement, isEditor } from "./dom.ts";
import { hasCaret, isPassword, isTextField } from "./states.ts";

const LONGEST_SELECTION = 2000;

/** How many characters stand before it. */
function caretIn(editor: Element): number | undefined {
  const { focusNode, focusOffset = 0 } = getSelection() ?? {};
  if (!focusNode || !editor.contains(focusNode)) return undefined;
  const before = new Range();
  before.setStart(editor, 0);
  before.setEnd(focusNode, focusOffset);
  return before.toString().length;
}

export function selectionNow(): Pick<Tree, "selection" | "caret"> {
  const field = focusedElement();
  if (!field || !isTextField(field)) {
    const selection = getSelection()?.isCollapsed ? undefined : getSelection()?.toString().slice(0, LONGEST_SELECTION);
    return { selection, caret: field && isEditor(field) ? caretIn(field) : undefined };
  }
  if (!hasCaret(field) || isPassword(field)) return {};
  const { value, selectionStart: start, selectionEnd: end } = field;
  if (start === null || end === null) return {};
  // An editor's unseen field may hold only control characters, which it keeps selected.
  if (value.trim() && [...value].every((character) => character < " ")) return {};
  return { selection: value.slice(start, end).slice(0, LONGEST_SELECTION), caret: end };
}
