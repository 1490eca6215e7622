// A browser that is driven refuses `showOpenFilePicker`. During an upload it is answered through a file input, whose chooser palpa can fill.
import { Native, now, wrap } from "./built-ins.ts";

const LASTS_MS = 10_000;
const handlePrototype: object | undefined = window.FileSystemFileHandle?.prototype;
let armedUntil = 0;

export function answerPicker(isArmed: boolean): void {
  armedUntil = isArmed ? now() + LASTS_MS : 0;
}

function handleOf(file: File): object {
  const permission = async (access?: { mode?: string }): Promise<string> => (access?.mode === "readwrite" ? "denied" : "granted");
  const handle = {
    kind: "file",
    name: file.name,
    getFile: async () => file,
    queryPermission: permission,
    requestPermission: permission,
    isSameEntry: async (other: unknown) => other === handle,
    createWritable: () => Native.Promise.reject(new Native.DOMException("An uploaded file cannot be written.", "NotAllowedError")),
  };
  return Native.Object.setPrototypeOf(handle, handlePrototype ?? null);
}

export function watchFilePicker(): void {
  wrap(window, "showOpenFilePicker", (call, args) => {
    if (now() > armedUntil) return call(args);
    const input = document.createElement("input");
    input.type = "file";
    input.multiple = (args[0] as { multiple?: boolean } | undefined)?.multiple === true;
    return new Native.Promise((resolve) => {
      input.onchange = () => {
        const handles: object[] = [];
        for (let file = input.files?.[0]; file; file = input.files?.[handles.length]) handles[handles.length] = handleOf(file);
        resolve(handles);
      };
      input.click();
    });
  });
}
