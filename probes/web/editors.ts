// Code editors and rich text editors, by what they have in common.
import { question } from "./bridge.ts";
import { childrenOf, closest, isEditor, rootsOf } from "./dom.ts";
import { displayOf, rectOf, styleOf, surfaceOf } from "./geometry.ts";
import { memo } from "./memo.ts";
import { blocksOf } from "./text.ts";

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

/** An editor fills its view with lines before it leaves any out. So it has drawn them all if the first is at its top and the last ends early. */
function hasRoomLeft(surface: Element): boolean {
  const view = rectOf(surface);
  const lines = [...surface.querySelectorAll<HTMLElement>("[style*='top']")].filter((line) => line.textContent?.trim());
  const pitch = Math.min(...lines.map((line) => rectOf(line).height).filter(Boolean));
  const [top, bottom] = [Math.min(...lines.map((line) => rectOf(line).top)), Math.max(...lines.map((line) => rectOf(line).bottom))];
  return lines.some((line) => line.style.top === "0px") && top >= view.top && bottom < view.bottom - pitch;
}

export const codeEditors = memo((page: Document): { field: Element; surface: Element; text?: string }[] =>
  rootsOf(page)
    .flatMap((root) => [...root.querySelectorAll("textarea,[contenteditable],[role=textbox]")])
    .flatMap((field) => {
      const editor = codeEditorOf(field);
      return editor ? [{ field, surface: surfaceOf(field) ?? field, ...editor }] : [];
    }),
);

/** The code editors that may hold more than they have drawn. */
export function longEditors(): { field: Element; surface: Element }[] {
  return codeEditors(document).filter((editor) => {
    const { surface } = editor;
    if (editor.text === undefined) return !hasRoomLeft(surface);
    const bare = (text: string): string => text.replace(/\s/g, "");
    const drawn = bare(blocksOf(surface, { drawn: true }).join(""));
    return !editor.text.split("\n").every((line) => drawn.includes(bare(line)));
  });
}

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

/** What the editor would put on the clipboard, and whether that is only the caret's line. The real clipboard is not touched. */
export function copy(field: Element): { text: string; isCaretLine: boolean } | undefined {
  const clipboardData = new DataTransfer();
  field.dispatchEvent(new ClipboardEvent("copy", { clipboardData, bubbles: true, cancelable: true, composed: true }));
  const isCaretLine = clipboardData.getData("vscode-editor-data").includes('"isFromEmptySelection":true');
  return clipboardData.types.includes("text/plain") ? { text: clipboardData.getData("text/plain"), isCaretLine } : undefined;
}

/** Whether Control+U takes back the last change of the selection. In other editors that key changes the text, so Monaco goes by its name. */
export const undoesSelection = (field: Element): boolean => field.closest(".monaco-editor") !== null;
