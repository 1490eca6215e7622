// The `windows` tier meets this race by chance. Here the change comes at each possible moment.
import { expect, test } from "vitest";
import { Handles } from "../../src/drivers/accessibility/access-bridge/handles.ts";

const [WINDOW, CONTENT, BAR, MENU, SUBMENU] = [1, 2, 3, 4, 5];

test.each([
  ["opens", [CONTENT, BAR], [MENU, CONTENT, BAR], [SUBMENU, MENU, CONTENT, BAR]],
  ["shuts", [CONTENT, BAR], [SUBMENU, MENU, CONTENT, BAR], [MENU, CONTENT, BAR]],
])("a popup that %s while its siblings are fetched costs none of them its key", (_, first, counted, last) => {
  for (const moment of counted.keys()) {
    let [children, fetches, pinned] = [first, Number.NEGATIVE_INFINITY, 0];
    const handles = new Handles({
      dll: { isSameObject: (_vm, a, b) => a === b },
      ofWindow: () => WINDOW,
      info: (handle) => ({ index: children.indexOf(handle), children: handle === WINDOW ? children.length : 0 }),
      child(_parent, index) {
        if (fetches++ === moment) children = last;
        if (children[index]) pinned++;
        return children[index] ?? 0;
      },
      release: (...released) => (pinned -= released.filter(Boolean).length),
    });
    const read = () => handles.childrenOf(handles.ofWindow(0), children.length).map(({ held }) => held);
    const before = read();
    [children, fetches] = [counted, 0];
    const after = read();
    expect(after.map(({ handle }) => handle)).toEqual(last);
    expect(after.slice(-2)).toEqual(before);
    expect(pinned).toBe(last.length);
  }
});
