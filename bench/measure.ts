export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[sorted.length >> 1] ?? Number.NaN;
}

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median milliseconds of each contestant. They take turns, so that a busy machine slows them all alike. */
export async function inTurns<Name extends string>(
  rounds: number,
  contestants: Record<Name, () => unknown>,
): Promise<Record<Name, number>> {
  const entries = Object.entries<() => unknown>(contestants).map(([name, work]) => ({ name, work, times: [] as number[] }));
  for (let round = 0; round < rounds; round++) for (const { work, times } of entries) times.push(await timed(work));
  return Object.fromEntries(entries.map(({ name, times }) => [name, median(times)])) as Record<Name, number>;
}

const figure = (value: number): string => String(Number(value.toPrecision(3)));

/** Prints a row of the tables in docs/performance.md: `ours` may be at most `ratio` times `theirs`. */
export function compare(work: string, ours: number, peer: string, theirs: number, ratio: number, unit = "ms"): void {
  const verdict = ours / theirs <= ratio ? "met" : "**missed**";
  console.log(
    `| ${work} | ${figure(ours)} ${unit} | ${peer}: ${figure(theirs)} ${unit} | ${figure(ours / theirs)} | ${figure(ratio)} | ${verdict} |`,
  );
}

/** Prints such a row for a target that is a plain ceiling. */
export function atMost(work: string, ours: number, ceiling: number, unit: string): void {
  console.log(`| ${work} | ${figure(ours)} ${unit} | | | ${ceiling} ${unit} | ${ours <= ceiling ? "met" : "**missed**"} |`);
}

export function atLeast(work: string, ours: number, floor: number, unit: string): void {
  console.log(`| ${work} | ${figure(ours)} ${unit} | | | at least ${floor} ${unit} | ${ours >= floor ? "met" : "**missed**"} |`);
}
