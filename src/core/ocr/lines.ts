// Words that were read from pixels, and the phrases in them.

import type { OcrText, OcrWord } from "../model/ocr.ts";
import type { TextTest } from "../selector/parse.ts";
import { foldName } from "../text/names.ts";

/** A gap of this many times the text's height parts two labels. */
const LABEL_GAP = 1.2;

export function joined(words: OcrText[]): OcrText {
  const boxes = words.map(({ bounds }) => bounds);
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  const [right, bottom] = [Math.max(...boxes.map((box) => box.x + box.width)), Math.max(...boxes.map((box) => box.y + box.height))];
  return { text: words.map(({ text }) => text).join(" "), bounds: { x, y, width: right - x, height: bottom - y } };
}

export function linesOf(words: OcrWord[]): OcrWord[][] {
  const lines: OcrWord[][] = [];
  for (const word of words) {
    const line = lines.at(-1);
    const last = line?.at(-1);
    const gap = last ? word.bounds.x - last.bounds.x - last.bounds.width : 0;
    if (line && last?.line === word.line && gap < LABEL_GAP * Math.max(last.bounds.height, word.bounds.height)) line.push(word);
    else lines.push([word]);
  }
  return lines;
}

function passes(test: TextTest, text: string): boolean {
  if (test.kind === "pattern") return text.search(test.pattern) >= 0;
  return test.kind === "whole" ? foldName(text) === foldName(test.text) : foldName(text).includes(foldName(test.text));
}

/** The shortest runs of words that pass. Nothing is matched loosely. */
function phrasesIn(line: OcrWord[], test: TextTest): OcrText[] {
  const phrases: OcrText[] = [];
  for (let start = 0, end = 1; end <= line.length; end++)
    for (let first = end - 1; first >= start; first--) {
      const phrase = joined(line.slice(first, end));
      if (!passes(test, phrase.text)) continue;
      phrases.push(phrase);
      start = end;
    }
  return phrases;
}

/** A label that is just the text wins over one that has it among other words. */
export function matchesIn(lines: OcrWord[][], test: TextTest): OcrText[] {
  const labels = test.kind === "whole" ? lines.map(joined).filter(({ text }) => passes(test, text)) : [];
  return labels.length > 0 ? labels : lines.flatMap((line) => phrasesIn(line, test));
}
