import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { PalpaError } from "../core/errors.ts";
import type { OcrWord } from "../core/model/ocr.ts";
import { throwIfCancelled } from "../core/waiting.ts";
import { temporaryFolder } from "./processes.ts";
import { type Environment, installCommand, requireProgram, runTool } from "./programs.ts";

const LONGEST_MS = 60_000;
/** Tesseract's mode for text that is scattered over a picture. */
const SPARSE_TEXT = "11";
const WORD_LEVEL = "5";

/** The words in a picture. `languages` is as Tesseract takes it: `eng+deu`. */
export async function readWords(pgm: Buffer, languages: string, env: Environment, signal: AbortSignal): Promise<OcrWord[]> {
  const program = requireProgram("tesseract", "tesseract-ocr", env);
  const folder = temporaryFolder("ocr");
  try {
    const picture = join(folder.path, "picture.pgm");
    writeFileSync(picture, pgm);
    const args = [picture, "stdout", "-l", languages, "--psm", SPARSE_TEXT, "-c", "tessedit_do_invert=0", "-c", "tessedit_create_tsv=1"];
    // Its threads cost more than they gain on a picture of this size.
    const { ok, stdout, stderr } = await runTool(program, args, { env: { ...env, OMP_THREAD_LIMIT: "1" }, signal, timeoutMs: LONGEST_MS });
    throwIfCancelled(signal);
    const missing = /Failed loading language '(\w+)'/.exec(stderr)?.[1];
    if (missing)
      throw new PalpaError(
        "missing_dependency",
        `Tesseract lacks the language ${missing}. Install it: ${installCommand(`tesseract-ocr-${missing.replaceAll("_", "-")}`)}`,
      );
    if (!ok) throw new PalpaError("missing_dependency", `Tesseract failed: ${stderr.trim().split("\n").at(-1)}. Check its installation.`);
    return stdout.split(/\r?\n/).flatMap((row) => {
      const [level, , block, paragraph, line, , x, y, width, height, confidence, text = ""] = row.split("\t");
      const bounds = { x: Number(x), y: Number(y), width: Number(width), height: Number(height) };
      return level === WORD_LEVEL && text.trim()
        ? [{ text: text.trim(), bounds, confidence: Number(confidence), line: `${block} ${paragraph} ${line}` }]
        : [];
    });
  } finally {
    folder.remove();
  }
}
