import type { Rect } from "../../../core/model/node.ts";
import type { Accessible } from "../engine/source.ts";
import { textOf } from "./element.ts";
import type { Remote } from "./remote.ts";
import { roleNumbered, type States, statesIn } from "./vocabulary.ts";

const MOST_COLUMNS = 40;
const MOST_PAGES = 2000;

interface Address {
  row: number;
  column: number;
}

/** `B3`, counted from 0. */
function addressIn(text: string): Address | undefined {
  const [, letters, digits] = /\b([A-Z]{1,3})([1-9]\d{0,6})\b/.exec(text) ?? [];
  const column = [...(letters ?? "")].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
  return letters ? { row: Number(digits) - 1, column } : undefined;
}

const lettersOf = (column: number): string =>
  (column < 26 ? "" : lettersOf(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26));

/** LibreOffice escapes a colon or a semicolon in an attribute, and then cuts the value there all the same. */
const formulaIn = (attribute: string): string => `=${attribute.replace(/^=|\\(?=[:;,=\\])/g, "").replace(/\\$/, "…")}`;

/** The text of the line that shows the current cell's formula, if this is that line. LibreOffice calls the panel around it defunct. */
export async function inputLineIn(remote: Remote, is: States): Promise<Remote | undefined> {
  const text = is("defunct") ? await remote.child(0) : undefined;
  return text && roleNumbered(await text.call("Accessible.GetRole")) === "paragraph" ? text : undefined;
}

/** A spreadsheet, which has billions of cells. Only the columns on screen are read, and a cell that is asked for by its address. */
export class AtspiSheet {
  private first: Address = { row: 0, column: 0 };
  private last: Address = { row: 0, column: 0 };
  private size: Address = { row: 0, column: 0 };
  private asked: Address[] = [];
  private columnPlaces = new Map<number, Promise<Rect | undefined>>();

  constructor(
    private readonly remote: Remote,
    private readonly inputLine: () => Remote | undefined,
  ) {}

  async describe(element: Accessible): Promise<void> {
    const [row, column] = await Promise.all([
      this.remote.number("Table.NRows"),
      this.remote.number("Table.NColumns"),
      this.findView(element.bounds),
    ]);
    this.size = { row, column };
    element.traits.push("sheet");
    element.items = { total: row, first: this.first.row, headers: ["", ...this.shownColumns().map(lettersOf)] };
  }

  async item(key: string, row: number, alone: boolean): Promise<Accessible | undefined> {
    const isShown = row >= this.first.row && row <= this.last.row;
    const columns = [
      ...new Set([...this.shownColumns(), ...(alone ? this.asked.filter((each) => each.row === row).map(({ column }) => column) : [])]),
    ];
    const line = isShown ? await (await this.at(row, this.first.column))?.extents(false) : undefined;
    const cells = await Promise.all(columns.map((column) => this.cell(key, { row, column }, line, alone)));
    const header: Accessible = { key: `${key}|${row}|-1`, role: "table cell", name: String(row + 1), traits: [] };
    const end = cells.findLast(({ bounds }) => bounds)?.bounds;
    const bounds = line && end && { ...line, width: end.x + end.width - line.x };
    return {
      key: `${key}|${row}`,
      role: "table row",
      name: "",
      traits: [],
      index: row,
      bounds,
      children: [{ ...header, bounds }, ...cells],
    };
  }

  /** The row of the cell that the words name by its address. */
  async search([word = "", more]: string[]): Promise<number[]> {
    const address = more === undefined ? addressIn(word.toUpperCase()) : undefined;
    if (!address || address.row >= this.size.row || address.column >= this.size.column) return [];
    this.asked = [...this.asked.slice(-100), address];
    return [address.row];
  }

  async at(row: number, column: number): Promise<Remote | undefined> {
    return this.remote.follow(await this.remote.call("Table.GetAccessibleAt", "ii", row, column));
  }

  /** The scroll bars count in cells. They take no value, so they are paged. */
  async reveal(goal: Address): Promise<boolean> {
    const around = await (await this.remote.parent())?.parent();
    for (const bar of (await around?.children()) ?? []) {
      const is = statesIn(await bar.call("Accessible.GetState"));
      const axis = is("vertical") ? "row" : "column";
      if (!(is("vertical") || is("horizontal")) || (goal[axis] >= this.first[axis] && goal[axis] < this.last[axis])) continue;
      const page = Math.max(1, this.last[axis] - this.first[axis]);
      const forward = goal[axis] > this.first[axis];
      for (let round = 0, before = -1; round < MOST_PAGES; round++) {
        const now = await bar.number("Value.CurrentValue");
        if (now === before || (forward ? goal[axis] < now + page : goal[axis] >= now)) break;
        await bar.perform(forward ? /incrementBlock/ : /decrementBlock/);
        before = now;
      }
    }
    return true;
  }

  private async findView(bounds: Rect | undefined): Promise<void> {
    const at = async (x: number, y: number): Promise<Address | undefined> =>
      addressIn(
        (await this.remote.follow(await this.remote.call("Component.GetAccessibleAtPoint", "iiu", x, y, 0))?.text("Accessible.Name")) ?? "",
      );
    const { x = 0, y = 0, width = 0, height = 0 } = bounds ?? {};
    const [first, last] = await Promise.all([at(x + 2, y + 2), at(x + width - 3, y + height - 3)]);
    this.first = first ?? { row: 0, column: 0 };
    this.last = last ?? this.first;
    this.columnPlaces = new Map();
  }

  private shownColumns(): number[] {
    const count = Math.min(MOST_COLUMNS, this.last.column - this.first.column + 1);
    return Array.from({ length: count }, (_, place) => this.first.column + place);
  }

  private columnPlace(column: number): Promise<Rect | undefined> | undefined {
    if (column < this.first.column || column > this.last.column) return undefined;
    if (!this.columnPlaces.has(column))
      this.columnPlaces.set(
        column,
        this.at(this.first.row, column).then((cell) => cell?.extents(false)),
      );
    return this.columnPlaces.get(column);
  }

  /** In a page of rows a cell costs two calls. Its states and its formula are read only `inFull`. */
  private async cell(key: string, { row, column }: Address, line: Rect | undefined, inFull: boolean): Promise<Accessible> {
    const remote = await this.at(row, column);
    const [text, place, states, start] = await Promise.all([
      remote?.call("Text.GetText", "ii", 0, -1),
      line && this.columnPlace(column),
      inFull && remote?.call("Accessible.GetState"),
      inFull && remote?.attribute("Formula"),
    ]);

    const is = statesIn(states);
    const inputLine = start && is("focused") ? this.inputLine() : undefined;
    const formula = inputLine ? (await textOf(inputLine)).value : start ? formulaIn(start) : undefined;
    return {
      key: `${key}|${row}|${column}`,
      role: "table cell",
      name: `${lettersOf(column)}${row + 1}`,
      value: String(text ?? ""),
      formula,
      traits: ["sheet", ...(!inFull || is("editable") ? (["editable"] as const) : []), ...(is("focused") ? (["focused"] as const) : [])],
      bounds: line && place && { ...line, x: place.x, width: place.width },
    };
  }
}
