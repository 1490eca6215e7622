const row = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;

export function table(headers: string[], rows: string[][]): string {
  return [row(headers), row(headers.map(() => "---")), ...rows.map(row)].join("\n");
}
