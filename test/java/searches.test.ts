import { expect, onTestFinished, test, vi } from "vitest";
import { Searches } from "../../src/drivers/accessibility/engine/searches.ts";

test("a search's hits are tried first for as long as it took, but not after input, nor once they have moved, nor where it had none", async () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  let rows = ["a", "b"];
  let scans = 0;
  const search = async (_, [word]) => {
    scans++;
    vi.advanceTimersByTime(1000);
    return rows.flatMap((row, index) => (row === word ? [index] : []));
  };
  const searches = new Searches({ inside: false, search } as never);
  const find = async (word) => {
    let hits: number[] = [];
    await searches.run({ key: "table", items: { total: rows.length } } as never, [word], 9, async (tried) => {
      hits = tried;
      return tried.every((index) => rows[index] === word);
    });
    return { hits, scans };
  };
  expect([await find("b"), await find("b")]).toEqual([1, 1].map((count) => ({ hits: [1], scans: count })));
  rows = ["b", "a"];
  expect(await find("b")).toEqual({ hits: [0], scans: 2 });
  rows = ["b", "a", "b"];
  expect(await find("b")).toEqual({ hits: [0, 2], scans: 3 });
  searches.forget();
  expect((await find("b")).scans).toBe(4);
  vi.advanceTimersByTime(1001);
  expect((await find("b")).scans).toBe(5);
  expect([(await find("c")).scans, (await find("c")).scans]).toEqual([6, 7]);
});
