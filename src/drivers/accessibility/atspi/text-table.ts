import { boundsOf } from "../../../core/model/rectangles.ts";
import type { Accessible } from "../engine/source.ts";

/** The rows of a table in a text document. Its children are cells, which are named by their addresses and hold paragraphs. */
export function rowsInText({ key, children = [] }: Accessible): Accessible[] {
  const tops = [...new Set(children.map(({ bounds }) => bounds?.y))];
  return tops.map((top, index) => {
    const cells = children.filter(({ bounds }) => bounds?.y === top);
    for (const cell of cells) {
      cell.name = (cell.children ?? []).map(({ value, name }) => value ?? name).join(" ");
      // It is the paragraph that takes the text.
      cell.traits = cell.traits.filter((trait) => trait !== "editable");
    }
    const places = cells.flatMap(({ bounds }) => bounds ?? []);
    const bounds = places.length > 0 ? boundsOf(places) : undefined;
    return { key: `${key}.${index}`, role: "table row", name: "", traits: [], bounds, children: cells };
  });
}
