// Code editors and rich text editors, by what they have in common.
import { question } from "./bridge.ts";
import { childrenOf, closest } from "./dom.ts";
import { displayOf, styleOf, surfaceOf } from "./geometry.ts";
import { memo } from "./memo.ts";
import { isEditor } from "./roles.ts";

const askModel = question("get-editor", "editor");

/** For the field of a code editor: its whole text, if that can be had without input. Undefined for any other element. */
export const codeEditorOf = memo((field: Element): { text?: string } | undefined => {
  const surface = surfaceOf(field);
  if (!surface && !isEditor(field)) return undefined;
  let text: string | undefined;
  closest(field, (each) => {
    text = askModel("", each)?.text;
    return text !== undefined || each === (surface ?? field);
  });
  if (text !== undefined) return { text };
  // A transparent field with no text behind it is a terminal's.
  if (!surface || styleOf(field).opacity === "0") return undefined;
  // The field may hold only the lines around the caret, for screen readers.
  const bare = (shown: string | null): string | undefined => shown?.replace(/\s/g, "");
  const drawn = childrenOf(surface).map((child) => (child === field ? "" : child.textContent));
  return field instanceof HTMLTextAreaElement && bare(drawn.join("")) === bare(field.value) ? { text: field.value } : {};
});

/** The text of an editable element, a paragraph a line, with its empty lines and its indents. */
export function richTextOf(editor: Element): string {
  const lines: string[] = [];
  let line: string | undefined;
  const endLine = (): void => {
    if (line !== undefined) lines.push(line.replace(/\n$/, ""));
    line = undefined;
  };
  const visit = (element: Element): void => {
    const keepsSpaces = /^pre|break/.test(styleOf(element).whiteSpace);
    for (const child of childrenOf(element)) {
      if (child instanceof Text) {
        const text = keepsSpaces ? child.data : child.data.replace(/[\t\n\r ]+/g, " ").replace(line ? /^$/ : /^ /, "");
        if (text) line = (line ?? "") + text;
      } else if (child.localName === "br") {
        line ??= "";
        endLine();
      } else if (displayOf(child) !== "none" && child.getAttribute("aria-hidden") !== "true") {
        const isBlock = !/^(inline|contents)/.test(displayOf(child));
        if (isBlock) endLine();
        visit(child);
        if (isBlock && !keepsSpaces) line = line?.replace(/ $/, "");
        if (isBlock) endLine();
      }
    }
  };
  visit(editor);
  endLine();
  return lines
    .join("\n")
    .replaceAll("\u00a0", " ")
    .replace(/[\u200b\ufeff]/g, "");
}

/** An editor leaves pasted text as it is, where it would close the brackets and indent the lines of typed text. False if nothing took it. */
export function paste(field: Element, text: string): boolean {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  return !field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true, composed: true }));
}

/** What the editor would put on the clipboard. The real clipboard is not touched. */
export function copy(field: Element): string | undefined {
  const clipboardData = new DataTransfer();
  field.dispatchEvent(new ClipboardEvent("copy", { clipboardData, bubbles: true, cancelable: true, composed: true }));
  return clipboardData.types.includes("text/plain") ? clipboardData.getData("text/plain") : undefined;
}
