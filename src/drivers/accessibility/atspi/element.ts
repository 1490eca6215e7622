import { plainRole } from "../engine/roles.ts";
import { type Accessible, VALUE_LENGTH } from "../engine/source.ts";
import type { Remote } from "./remote.ts";
import { LABELLED_BY, type States, statesIn, traitsOf } from "./vocabulary.ts";

/** `atk` is GTK 3 and whatever else follows ATK's conventions. */
export type Toolkit = "swing" | "gtk4" | "atk";

const RANGES = new Set(["slider", "dial", "progress bar", "level bar"]);
const PLAIN = new Set(["label", "filler", "panel", "scroll bar", "scroll pane", "viewport", "separator", "table cell", "table row"]);
const STRUCTURE = new Set(["root pane", "layered pane", "split pane", "menu bar", "page tab list"]);

const BY_LINE = 3;

export const isText = (role: string): boolean => plainRole({ role }) === "textbox";

/** No value where the element has no text interface. GTK 4 gives nothing for the usual end of -1, so the length is asked for first. */
export async function textOf(remote: Remote, limit = Number.POSITIVE_INFINITY): Promise<Pick<Accessible, "value" | "more">> {
  const count = await remote.get("Text.CharacterCount");
  if (count === undefined) return {};
  const length = Number(count);
  const value = length > 0 ? String((await remote.call("Text.GetText", "ii", 0, Math.min(length, limit))) ?? "") : "";
  return { value, more: length > limit };
}

/** What every element has, in one round trip. Nothing where it has gone. */
export async function basicsOf(
  remote: Remote,
  toolkit: Toolkit,
  key: string,
  role: string | Promise<string>,
  withBounds = true,
): Promise<{ element: Accessible; is: States } | undefined> {
  const [word, name, states, bounds] = await Promise.all([
    role,
    remote.text("Accessible.Name"),
    remote.call("Accessible.GetState"),
    withBounds ? remote.extents(toolkit === "gtk4") : undefined,
  ]);
  const is = statesIn(states);
  // LibreOffice calls some panels defunct that are still on the screen.
  const isGone = states === undefined || (is("defunct") && !(word === "panel" && name && bounds?.height));
  return isGone ? undefined : { element: { key, role: word, name, traits: traitsOf(is), bounds }, is };
}

/** GTK 4 calls an entry that hides its text a plain one, and hands that text out. Only a piece by its offset comes from what is drawn. */
async function drawsDots(remote: Remote): Promise<boolean> {
  const [drawn, held] = await Promise.all([
    remote.call("Text.GetStringAtOffset", "iu", 0, BY_LINE),
    remote.call("Text.GetText", "ii", 0, 8),
  ]);
  return typeof drawn === "string" && typeof held === "string" && held !== "" && /^(.)\1*$/u.test(drawn) && !drawn.startsWith(held);
}

async function selectionOf(remote: Remote): Promise<Pick<Accessible, "selection" | "caret">> {
  const [caret, count] = await Promise.all([remote.number("Text.CaretOffset"), remote.call("Text.GetNSelections")]);
  const [start = 0, end = 0] = count ? (await remote.values("Text.GetSelection", "i", 0)).map(Number).sort((a, b) => a - b) : [];
  if (start === end) return { caret };
  return { caret, selection: String((await remote.call("Text.GetText", "ii", start, Math.min(end, start + VALUE_LENGTH))) ?? "") };
}

/** A label that has a name of its own shows a value. */
async function addDrawnText(label: Accessible, remote: Remote): Promise<void> {
  const drawn = await remote.call("Text.GetText", "ii", 0, VALUE_LENGTH);
  const letters = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, "");
  if (typeof drawn === "string" && !letters(label.name).includes(letters(drawn))) Object.assign(label, { text: drawn, value: drawn });
}

async function addValue(element: Accessible, remote: Remote, toolkit: Toolkit): Promise<void> {
  if (toolkit === "gtk4" && isText(element.role) && !element.traits.includes("multiline") && (await drawsDots(remote)))
    element.role = "password text";
  const { role } = element;
  if (role === "label" && element.name && toolkit !== "swing") await addDrawnText(element, remote);
  else if (role === "paragraph" || role === "heading") element.name ||= (await textOf(remote)).value ?? "";
  // Swing gives no text at all for a password that it shows.
  else if (role === "password text") element.value = "•".repeat(await remote.number("Text.CharacterCount"));
  else if (isText(role) || (role === "spin button" && toolkit !== "swing")) Object.assign(element, await textOf(remote, VALUE_LENGTH));
  else if (RANGES.has(role)) element.value = String(Number((await remote.number("Value.CurrentValue")).toPrecision(7)));
  else if (role === "combo box" && toolkit !== "gtk4") {
    element.value = (await remote.follow(await remote.call("Selection.GetSelectedChild", "i", 0))?.text("Accessible.Name")) ?? "";
    // With no name of its own, it goes by its choice.
    if (element.name === element.value) element.name = "";
  }
  if (isText(role) && element.value === undefined) element.traits.push("paints-text");
  else if (isText(role) && role !== "password text" && element.traits.includes("focused"))
    Object.assign(element, await selectionOf(remote));
}

/** Adds what only some roles have: a value, an id, and the label, the tooltip or the placeholder that stands in for a name. */
export async function addDetails(element: Accessible, remote: Remote, toolkit: Toolkit): Promise<void> {
  const { role, name } = element;
  if (STRUCTURE.has(role) || (PLAIN.has(role) && role !== "label")) return;
  // GTK 4.14 leaves the mark of a mnemonic in a label's name, and not in its text.
  if (toolkit === "gtk4" && role === "label" && name.includes("_")) element.name = (await textOf(remote)).value || name;
  // GTK 4.8 names an empty label by its class, and LibreOffice does not name those of its status bar.
  if (role === "label" && name === (toolkit === "gtk4" ? "GtkLabel" : "") && toolkit !== "swing")
    element.name = (await textOf(remote)).value ?? "";
  const unnamed = role !== "label" && (!name || role === "combo box");
  const [id, label, tooltip, placeholder] = await Promise.all([
    toolkit === "swing" ? "" : remote.text("Accessible.AccessibleId"),
    unnamed
      ? remote
          .related(LABELLED_BY)
          .then(async (source) => source && ((await source.text("Accessible.Name")) || (await textOf(source, VALUE_LENGTH)).value))
      : "",
    unnamed ? remote.text("Accessible.Description") : "",
    unnamed && isText(role) && toolkit !== "swing" ? remote.attribute("placeholder-text") : undefined,
    addValue(element, remote, toolkit),
  ]);
  // GTK 3 describes a slider by its value.
  Object.assign(element, {
    placeholder,
    id: id || undefined,
    label: label || undefined,
    tooltip: (!RANGES.has(role) && tooltip) || undefined,
  });
}
