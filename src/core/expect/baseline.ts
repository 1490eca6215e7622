import { existsSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { writeAtomically } from "../../system/files.ts";
import type { Settings } from "../../system/settings.ts";
import type { AppContext } from "../call/app-context.ts";
import { PalpaError } from "../errors.ts";
import type { Selector } from "../selector/parse.ts";
import { query } from "../selector/query.ts";
import { resolveToRead } from "../selector/resolve.ts";
import { decode, type Mark, marked } from "../view/images.ts";
import { secretMasks } from "../view/masks.ts";
import type { Assertion } from "./expectation.ts";

export interface BaselineCheck {
  path: string;
  update: boolean;
  target?: Selector;
  masks: Selector[];
  tolerance: number;
  /** Where the pictures of a mismatch are kept. */
  evidence: string;
}

/** A baseline is a plain PNG: in `baselines/` beside the scenarios, or wherever a name that ends in `.png` says. */
export function baselinePath(name: string, folder: string | undefined, { settings, cwd }: { settings: Settings; cwd: string }): string {
  if (/\.png$/i.test(name) && /[\\/]/.test(name)) return resolve(cwd, name);
  return join(folder ?? join(settings.scenarios_dir, "baselines"), `${name.replace(/\.png$/i, "").replace(/[^\p{L}\p{N}_-]+/gu, "-")}.png`);
}

async function currentPicture(ctx: AppContext, { target, masks }: BaselineCheck): Promise<Buffer> {
  const node = target && (await resolveToRead(ctx, target));
  const capture = await ctx.ask((driver) => driver.capture({ node }));
  const covers = await secretMasks(ctx);
  for (const mask of masks)
    covers.push(...(await query(ctx, mask)).nodes.flatMap(({ bounds }): Mark[] => (bounds ? [{ kind: "mask", rect: bounds }] : [])));
  return (await marked(capture, covers)).png().toBuffer();
}

async function pixelsOf(png: Buffer): Promise<{ data: Buffer; width: number; height: number }> {
  const { data, info } = await (await decode({ format: "encoded", data: png })).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

async function difference(path: string, png: Buffer): Promise<{ share: number; words: string; picture?: Buffer }> {
  const stored = await pixelsOf(readFileSync(path)).catch(() => {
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
  const { path, update, tolerance, evidence } = check;
  const name = basename(path, ".png");
  const expected = `the screen to match the baseline ${name}`;
  return async () => {
    if (!update && !existsSync(path)) {
      throw new PalpaError("expectation_failed", `There is no baseline ${path}. Store one with update, or run with --update-screenshots.`, {
        expected,
        actual: "no baseline",
      });
    }
    const png = await currentPicture(ctx, check);
    if (update) {
      writeAtomically(path, png, { overwrite: true });
      return { holds: true, expected: `the baseline is stored as ${path}`, actual: "stored" };
    }
    const { share, words, picture } = await difference(path, png);
    if (share <= tolerance) return { holds: true, expected, actual: words };
    const pictures: Record<string, string> = { baseline: path };
    for (const [kind, data] of Object.entries({ actual: png, difference: picture })) {
      if (!data) continue;
      pictures[kind] = join(evidence, "mismatches", `${name}-${process.pid}-${kind}.png`);
      writeAtomically(pictures[kind], data, { overwrite: true });
    }
    return { holds: false, expected, actual: `${words} (see ${pictures.difference ?? pictures.actual})`, pictures };
  };
}
