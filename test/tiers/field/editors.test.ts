import { join } from "node:path";
import { expect, test } from "vitest";
import { BRIEFLY } from "../../web/browsing.ts";
import { bundling } from "./bundling.ts";
import { installed } from "./job.ts";

/** In each page, `held` gives the library's own idea of its text. */
const pageWith = await bundling('<div id="box" style="width:600px;height:200px;overflow:auto"></div>');
const CODE = 'if (a) {\nb(["x"]);\n\n\t  // it\'s <b>é</b>\n}';
const LONG = Array.from({ length: 400 }, (_, line) => `const line${line} = { at: ${line} };`).join("\n");
const PROSE = "First (one\n\n  second  line <b>";

const monaco = (name: string) => `import * as monaco from "${join(installed("npm/node_modules"), name, "esm/vs/editor/editor.main.js")}";
  self.MonacoEnvironment = { getWorker: () => new Worker("data:text/javascript,") };
  const editor = monaco.editor.create(box, { value: "old", language: "java" }); self.held = () => editor.getValue(); self.editor = editor`;

const inReact = (app: string) => `import { createElement as h, useState } from "react"; import { createRoot } from "react-dom/client";
  ${app}; createRoot(box).render(h(App))`;

const EDITORS: [string, string[], string][] = [
  ["Monaco with a text area", [CODE, LONG], monaco("monaco-editor")],
  ["Monaco with an edit context", [CODE, LONG], monaco("monaco-next")],
  [
    "CodeMirror 6",
    [CODE, LONG],
    `import { EditorView, basicSetup } from "codemirror"; import { javascript } from "@codemirror/lang-javascript";
    const view = new EditorView({ doc: "old", extensions: [basicSetup, javascript()], parent: box }); self.held = () => view.state.doc.toString()`,
  ],
  [
    "CodeMirror 5",
    [CODE, LONG],
    `import CodeMirror from "codemirror5"; import "codemirror5/lib/codemirror.css"; import "codemirror5/addon/edit/closebrackets"; import "codemirror5/mode/javascript/javascript";
    const editor = CodeMirror(box, { value: "old", autoCloseBrackets: true, lineNumbers: true }); self.held = () => editor.getValue()`,
  ],
  [
    "Ace",
    [CODE, LONG],
    `import ace from "ace-builds"; import "ace-builds/src-noconflict/mode-javascript";
    const editor = ace.edit(box, { value: "old", mode: "ace/mode/javascript", useWorker: false }); self.held = () => editor.getValue()`,
  ],
  [
    "ProseMirror",
    [PROSE],
    `import { EditorState } from "prosemirror-state"; import { EditorView } from "prosemirror-view"; import { schema } from "prosemirror-schema-basic";
    import { exampleSetup } from "prosemirror-example-setup"; import "prosemirror-view/style/prosemirror.css";
    const view = new EditorView(box, { state: EditorState.create({ schema, plugins: exampleSetup({ schema, menuBar: false }) }) });
    self.held = () => view.state.doc.content.content.map((block) => block.textContent).join("\\n")`,
  ],
  [
    "Quill",
    [PROSE],
    `import Quill from "quill"; import "quill/dist/quill.core.css"; const quill = new Quill(box); self.held = () => quill.getText().slice(0, -1)`,
  ],
  [
    "Draft.js",
    [PROSE],
    inReact(`import { ContentState, Editor, EditorState } from "draft-js";
    function App() {
      const [editorState, onChange] = useState(() => EditorState.createWithContent(ContentState.createFromText("old\\nwords")));
      self.held = () => editorState.getCurrentContent().getPlainText();
      return h(Editor, { editorState, onChange });
    }`),
  ],
  [
    "Slate",
    [PROSE],
    inReact(`import { createEditor, Node } from "slate"; import { Editable, Slate, withReact } from "slate-react";
    const editor = withReact(createEditor()); self.held = () => editor.children.map(Node.string).join("\\n");
    const App = () => h(Slate, { editor, initialValue: ["old", "words"].map((text) => ({ children: [{ text }] })) }, h(Editable))`),
  ],
  [
    "Lexical",
    [PROSE],
    `import { $createParagraphNode, $createTextNode, $getRoot, createEditor } from "lexical"; import { registerRichText } from "@lexical/rich-text";
    const [editor, field] = [createEditor(), box.appendChild(document.createElement("div"))];
    field.contentEditable = true; editor.setRootElement(field); registerRichText(editor);
    editor.update(() => $getRoot().append(...["old", "words"].map((text) => $createParagraphNode().append($createTextNode(text)))));
    self.held = () => editor.read(() => $getRoot().getChildren().map((block) => block.getTextContent()).join("\\n"))`,
  ],
];

test.each(EDITORS)("%s is filled, read and checked to the letter", async (_, texts, script) => {
  const app = await pageWith(script);
  for (const value of [...texts, "{", ""]) {
    await app.fill("id=box", value);
    expect((await app.invoke({ script: "held()" })).value).toBe(value);
    await app.expect("textbox", { value, ...BRIEFLY });
    await expect(app.expect("textbox", { value: `${value} `, timeout_ms: 0 })).rejects.toMatchObject({ code: "expectation_failed" });
    if (value.length < 1000) expect((await app.read("textbox")).text).toBe(value);
  }
});

test.each(EDITORS.filter(([, texts]) => texts.includes(LONG)))("%s: a line that is not drawn is not absent", async (_, __, script) => {
  const app = await pageWith(script);
  for (const text of [LONG, `const line1 = 1;${"\n".repeat(300)}const line200 = 2;${"\n".repeat(300)}`]) {
    await app.fill("id=box", text);
    await app.press("Control+Home");
    expect((await app.invoke({ script: "box.innerText" })).value).not.toContain("line200");
    await expect(app.expect({ text: "const line200", not: true, ...BRIEFLY })).rejects.toMatchObject({ code: "expectation_failed" });
    await expect(app.expect("id=box", { text: "line200", not: true, ...BRIEFLY })).rejects.toMatchObject({ code: "expectation_failed" });
    await expect(app.expect('~"line200"', { state: "hidden", ...BRIEFLY })).rejects.toMatchObject({ code: "inconclusive" });
    await app.expect({ text: "const line200", ...BRIEFLY });
    await app.expect({ text: "line400", not: true, ...BRIEFLY });
    await app.expect("Saving", { state: "gone", ...BRIEFLY });
  }
});

test.each(["monaco-editor", "monaco-next"])("reading %s leaves its selection, its scrolling and the focus", async (name) => {
  const app = await pageWith(monaco(name));
  await app.fill("id=box", LONG);
  const state = async () =>
    (await app.invoke({ script: "[String(editor.getSelection()), editor.getScrollTop(), editor.hasTextFocus()]" })).value;
  for (const keys of ["Control+Home PageDown PageDown ArrowRight", "Shift+End", "Control+A"])
    for (const then of ["0", "document.activeElement.blur()"]) {
      await app.press("textbox", keys);
      await app.invoke({ script: then });
      const before = await state();
      await app.expect("textbox", { value: LONG });
      expect(await state()).toEqual(before);
    }
});

test("xterm.js takes type and submit", async () => {
  const app = await pageWith(`import { Terminal } from "@xterm/xterm"; import "@xterm/xterm/css/xterm.css";
    const terminal = new Terminal({ rows: 8, cols: 40 }); let line = ""; terminal.open(box);
    terminal.onData((data) => { if (data === "\\r") { terminal.write("\\r\\nran " + line + "\\r\\n"); line = "" } else { line += data; terminal.write(data) } })`);
  await app.type("Terminal input", "echo Hi é!");
  await app.press("Enter");
  await app.expect({ text: "ran echo Hi é!" });
  await app.submit("Terminal input", "ls -l");
  await app.expect({ text: "ran ls -l" });
});
