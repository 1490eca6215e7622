// The parts of an app in memory. A test describes a screen with `el`, and gives its widgets behaviour as plain functions.

let lastKey = 0;

/**
 * Besides a node's own fields, a widget may have:
 * - `onClick(ui, input)`, `onChange(ui, self)`, `onEnter(ui)` and `onBlur(ui, self)`
 * - `format(text)`: what a field keeps of the text that it is given
 * - `pageSize`: a list renders only that many rows, from `scroll` on
 * - `silent`: what is inside does not answer, like a stuck frame
 * - `coveredBy`: the widget that lies over it
 */
export function el(role: string, name = "", own = {}, ...children) {
  return { key: `m${++lastKey}`, role, name, states: [], scroll: 0, children, ...own } as Record<string, never> & { key: string };
}

export const text = (name: string, own = {}) => el("text", name, own);
export const button = (name: string, onClick?, own = {}) => el("button", name, { onClick, ...own });
export const field = (name: string, own = {}) => el("textbox", name, { value: "", states: ["editable"], ...own });
export const checkbox = (name: string, own = {}) => el("checkbox", name, { states: ["unchecked"], ...own });
export const group = (name: string, ...children) => el("group", name, {}, ...children);
export const dialog = (name: string, ...children) => el("dialog", name, { states: ["modal"] }, ...children);
export const row = (cells: string[], own = {}, ...controls) =>
  el("row", "", { cells, ...own }, ...cells.map((cell) => el("cell", cell)), ...controls);
export const table = (name: string, headers: string[], rows, own = {}) => el("table", name, { headers, ...own }, ...rows);
export const combo = (name: string, options, own = {}) =>
  el(
    "combobox",
    name,
    { value: options[0], native: ["select"], ...own },
    ...options.map((option) => (typeof option === "string" ? el("option", option, { states: ["hidden"] }) : option)),
  );

export const is = (widget, state: string) => widget.states.includes(state);

export function set(widget, state: string, on = true) {
  widget.states = [...widget.states.filter((each) => each !== state), ...(on ? [state] : [])];
}

/** Gives a row other cells, as a list does when it reuses the element. */
export function rewrite(widget, cells: string[]) {
  widget.cells = cells;
  for (const [column, cell] of cells.entries()) widget.children[column].name = cell;
}
