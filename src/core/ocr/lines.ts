// Words that were read from pixels, and the phrases in them.

import type { OcrText, OcrWord } from "../model/ocr.ts";
import { boundsOf } from "../model/rectangles.ts";
import type { TextTest } from "../selector/parse.ts";
import { foldName } from "../text/names.ts";

/** In heights of the text: a gap that no phrase spans, and one that may part two labels, as in a menu bar. */
const [LINE_GAP, LABEL_GAP] = [1.2, 0.7];

export function joined(words: OcrText[]): OcrText {
  return { text: words.map(({ text }) => text).join(" "), bounds: boundsOf(words.map(({ bounds }) => bounds)) };
}

export function linesOf(words: OcrWord[], widestGap = LINE_GAP): OcrWord[][] {
  const lines: OcrWord[][] = [];
  for (const word of words) {
    const line = lines.at(-1);
    const last = line?.at(-1);
    const gap = last ? word.bounds.x - last.bounds.x - last.bounds.width : 0;
    if (line && last?.line === word.line && gap < widestGap * Math.max(last.bounds.height, word.bounds.height)) line.push(word);
    else lines.push([word]);
  }
  return lines;
}

function passes(test: TextTest, text: string): boolean {
  if (test.kind === "pattern") return text.search(test.pattern) >= 0;
  // The narrow gap after a colon is often not read.
  const [read = "", wanted = ""] = [text, test.text].map((each) => foldName(each).replace(/(?<=\p{L}:) /gu, ""));
  return test.kind === "whole" ? read === wanted : read.includes(wanted);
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
function bestIn(lines: OcrWord[][], test: TextTest): OcrText[] {
  const labelsIn = (line: OcrWord[]): OcrText[] => (passes(test, joined(line).text) ? [line] : linesOf(line, LABEL_GAP)).map(joined);
  const labels = test.kind === "whole" ? lines.flatMap(labelsIn).filter(({ text }) => passes(test, text)) : [];
  return labels.length > 0 ? labels : lines.flatMap((line) => phrasesIn(line, test));
}

/** The parts of a word between brackets, bars, opening quotes and the commas of a list, each with its share of the word's width. */
function partsOf({ text, bounds, ...word }: OcrWord): OcrWord[] {
  const each = bounds.width / text.length;
  return [...text.matchAll(/(?:[^()[\]{}|,‘“]|(?<=\d),(?=\d))+/g)].map(({ 0: part, index }) => ({
    ...word,
    text: part,
    bounds: { ...bounds, x: bounds.x + index * each, width: part.length * each },
  }));
}

export function matchesIn(lines: OcrWord[][], test: TextTest): OcrText[] {
  const matches = bestIn(lines, test);
  // A control's edge is often read as a bracket, a bar or an opening quote.
  return matches.length > 0 ? matches : lines.flatMap((line) => phrasesIn(line.flatMap(partsOf), test));
}
