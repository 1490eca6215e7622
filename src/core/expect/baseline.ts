import type { AppContext } from "../call/app-context.ts";
import { PalpaError } from "../errors.ts";
import type { Selector } from "../selector/parse.ts";
import { query } from "../selector/query.ts";
import { resolveToRead } from "../selector/resolve.ts";
import { decode, type Mark, marked } from "../view/images.ts";
import { secretMasks } from "../view/masks.ts";
import { type Assertion, inWords, type Wording } from "./expectation.ts";

/** The file of one baseline. */
export interface BaselineStore {
  name: string;
  path: string;
  read(): Buffer | undefined;
  write(png: Buffer): void;
  /** Keeps a picture that shows a mismatch, and returns its path. */
  keepEvidence(kind: string, png: Buffer): string;
}

export interface BaselineCheck {
  store: BaselineStore;
  update: boolean;
  target?: Selector;
  masks: Selector[];
  tolerance: number;
}

/** The picture now, and the stored one with the same secrets covered, since it may date from when they were not known. */
async function picturesToCompare(
  ctx: AppContext,
  { target, masks }: BaselineCheck,
  stored: Buffer | undefined,
): Promise<{ png: Buffer; baseline?: Buffer }> {
  const node = target && (await resolveToRead(ctx, target));
  const capture = await ctx.ask((driver) => driver.capture({ node }));
  const covers = await secretMasks(ctx);
  const baseline =
    stored && covers.length > 0
      ? await marked({ ...capture, picture: { format: "encoded", data: stored } }, covers)
          .then((image) => image.png().toBuffer())
          .catch(() => stored)
      : stored;
  for (const mask of masks)
    covers.push(...(await query(ctx, mask)).nodes.flatMap(({ bounds }): Mark[] => (bounds ? [{ kind: "mask", rect: bounds }] : [])));
  return { png: await (await marked(capture, covers)).png().toBuffer(), baseline };
}

async function pixelsOf(png: Buffer): Promise<{ data: Buffer; width: number; height: number }> {
  const { data, info } = await (await decode({ format: "encoded", data: png })).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

async function difference(path: string, baseline: Buffer, png: Buffer): Promise<{ share: number; words: string; picture?: Buffer }> {
  const stored = await pixelsOf(baseline).catch(() => {
    throw new PalpaError(
      "bad_input",
      `The baseline ${path} is no picture, and was left as it is. Restore it, or store it anew with --update-screenshots.`,
    );
  });
  const { data, width, height } = await pixelsOf(png);
  if (width !== stored.width || height !== stored.height)
    return { share: Number.POSITIVE_INFINITY, words: `${width}×${height} where the baseline is ${stored.width}×${stored.height}` };
  const [{ default: pixelmatch }, { default: sharp }] = await Promise.all([import("pixelmatch"), import("sharp")]);
  const output = Buffer.alloc(data.length);
  const count = pixelmatch(stored.data, data, output, width, height, { threshold: 0.1 });
  const picture =
    count > 0
      ? await sharp(output, { raw: { width, height, channels: 4 } })
          .png()
          .toBuffer()
      : undefined;
  return { share: count / (width * height), words: `${count} pixels differ, ${((100 * count) / (width * height)).toFixed(2)}%`, picture };
}

export function baselineAssertion(ctx: AppContext, check: BaselineCheck): Assertion {
  const { store, update, tolerance } = check;
  const { name, path } = store;
  const expected: Wording = ["the screen", `to match the baseline ${name}`];
  return async () => {
    const stored = update ? undefined : store.read();
    if (!update && !stored) {
      throw new PalpaError("expectation_failed", `There is no baseline ${path}. Store one with update, or run with --update-screenshots.`, {
        expected: inWords(expected),
        actual: "no baseline",
        pictures: {},
      });
    }
    const { png, baseline } = await picturesToCompare(ctx, check, stored);
    if (!baseline) {
      store.write(png);
      return { holds: true, expected: `the baseline is stored as ${path}`, actual: "stored" };
    }
    const { share, words, picture } = await difference(path, baseline, png);
    if (share <= tolerance) return { holds: true, expected, actual: words };
    const pictures: Record<string, string> = { baseline: path };
    for (const [kind, data] of Object.entries({ actual: png, difference: picture })) {
      if (data) pictures[kind] = store.keepEvidence(kind, data);
    }
    return { holds: false, expected, actual: `${words} (see ${pictures.difference ?? pictures.actual})`, pictures };
  };
}
