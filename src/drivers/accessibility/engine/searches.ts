import type { Accessible, Source } from "./source.ts";

/**
 * Searches of collections. Over a bridge a search reads every cell, which is slow.
 * So its hits are tried first, for as long again as it took or until the next input.
 */
export class Searches {
  private readonly recent = new Map<string, { hits: number[]; until: number }>();

  constructor(private readonly source: Source) {}

  /** `load` reads these rows as they are now, and tells whether they all hold the words. */
  async run({ key, items }: Accessible, words: string[], limit: number, load: (rows: number[]) => Promise<boolean>): Promise<void> {
    const question = JSON.stringify([key, items?.total, words, limit]);
    for (const [each, { until }] of this.recent) if (until < performance.now()) this.recent.delete(each);
    const earlier = this.recent.get(question);
    if (earlier && (await load(earlier.hits))) return;
    this.recent.delete(question);
    const start = performance.now();
    const hits = await this.source.search(key, words, limit);
    const took = performance.now() - start;
    await load(hits);
    if (hits.length > 0 && !this.source.inside) this.recent.set(question, { hits, until: performance.now() + took });
  }

  forget(): void {
    this.recent.clear();
  }
}
