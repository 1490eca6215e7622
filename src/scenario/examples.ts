// The rows that a scenario runs over: a list in the file, or a CSV file.

import { resolve } from "node:path";
import { CsvError, parse } from "csv-parse/sync";
import * as z from "zod";
import { PalpaError } from "../core/errors.ts";
import { clip, counted } from "../core/text/quoting.ts";
import { MASK, Secrets } from "../core/text/secrets.ts";
import { squeeze } from "../core/text/squeeze.ts";
import { readUserFile } from "../system/files.ts";
import { columnKey, holdsSecret, namesIn, Variables } from "../system/variables.ts";
import type { YamlFile } from "../system/yaml-file.ts";
import { isMapping } from "./format/keys.ts";
import type { Row, Scenario } from "./format/model.ts";

const MOST_ROWS = 10_000;
/** A title may take this many lines above the header. */
const HEAD_ROWS = 20;
const NAMED_VALUES = 4;

interface CsvRow {
  cells: string[];
  line: number;
}

const filledIn = ({ cells }: CsvRow): number => cells.filter((cell) => cell.trim()).length;

function rowsOf(text: string, delimiter: string, most: number): CsvRow[] {
  const rows: CsvRow[] = [];
  const on_record = (cells: string[], { lines }: { lines: number }): undefined => {
    const row = { cells, line: lines - (cells.join().match(/\n/g)?.length ?? 0) };
    if (filledIn(row) > 0) rows.push(row);
  };
  parse(text, { delimiter, relax_column_count: true, relax_quotes: true, skip_records_with_empty_values: true, to_line: most, on_record });
  return rows;
}

/** The delimiter and the line that give the most columns which the scenario uses, and then the most columns of all. */
function headerOf(text: string, used: Set<string>): { delimiter: string; header: CsvRow } | undefined {
  const candidates = [",", ";", "\t"].flatMap((delimiter) =>
    text.split("\n", HEAD_ROWS).flatMap((line, index) => {
      const [cells] = parse(line, { delimiter, relax_quotes: true, skip_records_with_error: true });
      const header = { cells: cells ?? [], line: index + 1 };
      return filledIn(header) > 0 ? [{ delimiter, header, named: header.cells.filter((cell) => used.has(columnKey(cell))).length }] : [];
    }),
  );
  return candidates.sort((a, b) => b.named - a.named || filledIn(b.header) - filledIn(a.header) || a.header.line - b.header.line)[0];
}

function readCsv(path: string, used: Set<string>): Row[] {
  const text = readUserFile(path);
  const mistake = (line: unknown, message: string): PalpaError => new PalpaError("bad_input", `${path}:${line}: ${message}`);
  const { delimiter = ",", header } = headerOf(text, used) ?? {};
  if (!header) throw mistake(1, "the file is empty. Write a header, and a row for each run.");
  const columns = header.cells.map((cell) => cell.trim());
  const doubled = columns.find((name, index) => name && columns.findIndex((other) => columnKey(other) === columnKey(name)) < index);
  if (doubled) throw mistake(header.line, `the column ${doubled} is there twice. Rename one.`);
  let rows: CsvRow[];
  try {
    rows = rowsOf(text, delimiter, -1).filter(({ line }) => line > header.line);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw mistake(error.lines, `this is not valid CSV. ${error.message}`);
  }
  if (rows.length === 0) throw mistake(header.line, "there is no row under the header. Add one for each run.");
  const width = columns.findLastIndex(Boolean) + 1;
  return rows.map(({ cells, line }, index) => {
    if (cells.length < width || cells.slice(width).some((cell) => cell.trim()))
      throw mistake(
        line,
        `this row has ${counted(cells.length, "cell")}, and the header has ${width}. Put double quotes round a cell that holds ${JSON.stringify(delimiter)}.`,
      );
    const values = Object.fromEntries(columns.flatMap((name, column) => (name ? [[name, cells[column] ?? ""]] : [])));
    return { number: index + 1, values, header: `${path}:${header.line}` };
  });
}

function readList(file: YamlFile, list: unknown[]): Row[] {
  const rows = list.map((raw, index) => file.check(z.record(z.string(), z.string()), raw, ["examples", index]));
  const columns = Object.keys(rows[0] ?? {})
    .map(columnKey)
    .sort();
  return rows.map((values, index) => {
    const own = Object.keys(values).map(columnKey).sort();
    if (new Set(own).size < own.length) throw file.mistake(["examples", index], "This row has a column twice. Rename one.");
    if (own.join() !== columns.join())
      throw file.mistake(
        ["examples", index],
        `This row has the columns ${own.join(", ")}, and the first has ${columns.join(", ")}. Give every row the same.`,
      );
    return { number: index + 1, values, header: file.placeOf(["examples", 0]) };
  });
}

/** `written` is the value of `examples`, and `folder` is where a CSV file's path starts. */
export function readExamples(file: YamlFile, written: unknown, folder: string): Row[] {
  if (typeof written !== "string" && !(Array.isArray(written) && written.length > 0 && written.every(isMapping)))
    throw file.mistake(["examples"], "examples takes the name of a CSV file, or a list of rows like - { USER: ada }.");
  const rows =
    typeof written === "string" ? readCsv(resolve(folder, written), new Set(namesIn(file.text).map(columnKey))) : readList(file, written);
  if (rows.length > MOST_ROWS)
    throw new PalpaError("too_large", `${rows[0]?.header}: there are ${rows.length} rows, which is over the limit of 10,000. Split them.`);
  return rows;
}

/** A row's values as a report shows them. */
export function shownValues({ values }: Row, secretNames: string[] = []): Record<string, string> {
  const isSecret = (column: string): boolean => holdsSecret(column) || secretNames.some((name) => columnKey(name) === columnKey(column));
  return Object.fromEntries(Object.entries(values).map(([column, value]) => [column, isSecret(column) ? MASK : value]));
}

/** The scenario once for each row, named by the row's values. The steps are filled in only when it runs. */
export function runsOf(scenario: Scenario): Scenario[] {
  const names = new Set<string>();
  return (
    scenario.rows?.map((row) => {
      const values = Object.values(shownValues(row, scenario.secretNames)).filter((value) => value.trim() && value !== MASK);
      const label = values
        .slice(0, NAMED_VALUES)
        .map((value) => clip(squeeze(value), 40))
        .join(", ");
      const name = `${scenario.name} [${label && !names.has(label) ? label : `${label} row ${row.number}`.trim()}]`;
      names.add(label);
      const fill = (text: string): string => new Variables({}).withLayers({ row }).expand(text, new Secrets(), false);
      return {
        ...scenario,
        name,
        nameWithoutValues: `${scenario.name} [row ${row.number}]`,
        row,
        tags: scenario.tags.map(fill),
        priority: scenario.priority && fill(scenario.priority),
      };
    }) ?? [scenario]
  );
}
