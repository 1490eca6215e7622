import type { Rect } from "../../../core/model/node.ts";
import { rowsHolding } from "../engine/rows.ts";
import type { Accessible } from "../engine/source.ts";
import type { Remote } from "./remote.ts";
import { roleNumbered } from "./vocabulary.ts";

/** Up to this many rows, a table is read whole with its page. */
const SMALL = 50;

/** Its own text, and that of the elements in it, for which a mark stands. */
async function textUnder(remote: Remote): Promise<string> {
  const own = String((await remote.call("Text.GetText", "ii", 0, -1)) || (await remote.text("Accessible.Name")));
  return own.includes("\ufffc") ? [own, ...(await Promise.all((await remote.children()).map(textUnder)))].join(" ") : own;
}

const cellsOf = async (row: Remote | undefined): Promise<string[]> => Promise.all((await row?.children())?.map(textUnder) ?? []);

/** A large table of a WebKitGTK page, whose rows are read by their place. */
export class PageTable {
  static isLarge(rows: Remote[]): boolean {
    return rows.length > SMALL;
  }

  constructor(
    private rows: Remote[],
    private readonly readRow: (row: Remote, key: string) => Promise<Accessible[]>,
  ) {}

  /** `view` is the part of the screen that shows it. */
  async describe(view: Rect | undefined): Promise<NonNullable<Accessible["items"]>> {
    let headers: string[] | undefined;
    for (const row of this.rows) {
      const roles = await Promise.all([row, await row.child(0)].map((each) => each?.call("Accessible.GetRole").then(roleNumbered)));
      if (roles[0] === "table row" && roles[1] !== "column header") break;
      if (roles[0] === "table row") headers = (await cellsOf(row)).map((cell) => cell.replaceAll("\ufffc", "").trim());
      this.rows = this.rows.slice(1);
    }
    let [low, high] = [0, this.rows.length - 1];
    while (view && low < high) {
      const middle = (low + high) >> 1;
      const { y = 0, height = 0 } = (await this.rows[middle]?.extents(false)) ?? {};
      if (y + height <= view.y) low = middle + 1;
      else high = middle;
    }
    return { total: this.rows.length, first: low, headers };
  }

  async item(key: string, index: number): Promise<Accessible | undefined> {
    const remote = this.rows[index];
    const [row] = remote ? await this.readRow(remote, `${key}|${index}`) : [];
    return row && { ...row, index };
  }

  search(words: string[], limit: number): Promise<number[]> {
    return rowsHolding(this.rows.length, words, limit, (row) => cellsOf(this.rows[row]));
  }
}
