// A closed shadow root and a listener can be seen only while they are being made. The probe is told of each.
import { listen, post } from "../bridge.ts";
import type { Mark } from "../protocol.ts";
import { apply, defineProperty, get, getOwnPropertyDescriptor, Native, wrap } from "./built-ins.ts";

const HANDLERS = ["onclick", "ondblclick", "onmousedown"];
const MARK_OF_EVENT: Record<string, Mark> = Object.assign(Object.create(null), {
  ...Object.fromEntries("click dblclick mousedown mouseup pointerdown pointerup contextmenu".split(" ").map((type) => [type, "pointer"])),
  wheel: "wheel",
  mousewheel: "wheel",
  // React listens for every event at its root, also for those of media.
  volumechange: "delegate",
});
const MOST_UNHEARD = 50_000;

/** What happened before the probe came. */
let unheard: { mark: Mark; node: Node }[] = [];

export function tell(mark: Mark, node: Node): void {
  if (!post("mark", mark, node) && unheard.length < MOST_UNHEARD) unheard[unheard.length] = { mark, node };
}

function tellHandlers(element: Element): void {
  tell(get(element, "onclick") || get(element, "ondblclick") || get(element, "onmousedown") ? "handler" : "no-handler", element);
}

/** Changes nothing in the page. */
export function offerMarks(): void {
  listen("hello", () => {
    const marks = unheard;
    unheard = [];
    for (let at = 0, each = marks[0]; each; each = marks[++at]) tell(each.mark, each.node);
  });
  const all = document.getElementsByTagName("*");
  for (let at = 0, each = all[0]; each; each = all[++at]) if (get(each, "onclick")) tellHandlers(each);
}

export function watchMarks(): void {
  wrap(Element.prototype, "attachShadow", (call, args) => {
    const root = call(args) as ShadowRoot;
    if (root.mode === "closed") tell("root", root);
    return root;
  });
  wrap(EventTarget.prototype, "addEventListener", (call, args, target) => {
    const mark = typeof args[0] === "string" ? MARK_OF_EVENT[args[0]] : undefined;
    if (mark && target instanceof Native.Element) tell(mark, target);
    return call(args);
  });
  for (const owner of [HTMLElement.prototype, SVGElement.prototype])
    for (const name of HANDLERS) {
      const property = getOwnPropertyDescriptor(owner, name);
      const write = property?.set;
      if (write)
        defineProperty(owner, name, {
          ...property,
          set(this: Element, handler: unknown) {
            apply(write, this, [handler]);
            tellHandlers(this);
          },
        });
    }
}
