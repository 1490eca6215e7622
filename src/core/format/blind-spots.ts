import type { ErrorDetails } from "../errors.ts";
import { PalpaError } from "../errors.ts";
import type { BlindSpot } from "../model/blind-spots.ts";
import type { Presenter } from "./presenter.ts";

const WORDS: Record<BlindSpot["kind"], { fact: string; advice: string }> = {
  unanswered: { fact: "did not answer", advice: "Wait longer with timeout_ms, or give a target outside it." },
  unrendered: {
    fact: "has rows that are not rendered",
    advice: "Filter the list, give a target outside it, or allow more time with timeout_ms.",
  },
  rowless: { fact: "draws cells that are in no rows", advice: "Check its text, or give a target outside it." },
  unread: { fact: "has more rows than were read", advice: "Read it with an offset, or give a target outside it." },
  undrawn: { fact: "has lines that it has not drawn", advice: "Give the editor as the target, and check its text." },
  capped: { fact: "has more in it than one look takes", advice: "Give a narrower target." },
  foreign: { fact: "is a view of another toolkit", advice: "Give a target outside it, or compare a screenshot." },
  pixels: { fact: "is nothing but pixels", advice: "Look for text with ocr=, or compare a screenshot with a baseline." },
  untold: { fact: "does not report what is hidden", advice: "Expect state: hidden, or count what is shown." },
};

const SIDEWAYS = { fact: "has columns that are not rendered", advice: "Check the text of a row, count rows, or widen the window." };

/** A phrase for each blind spot, and at most three. */
export function blindSpotWords(show: Presenter, blindSpots: BlindSpot[]): string[] {
  const phrases = new Set(
    blindSpots.map(
      ({ kind, node, detail, sideways }) =>
        detail ?? `${node ? show.brief(node, 60) : "the app"} ${(sideways ? SIDEWAYS : WORDS[kind]).fact}`,
    ),
  );
  return [...phrases].slice(0, 3).concat(phrases.size > 3 ? [`${phrases.size - 3} more parts`] : []);
}

export const notSeenLines = (phrases: string[] = []): string[] => phrases.map((phrase) => `… not seen: ${phrase}`);

/** `question` reads like "whether Save is gone". */
export function inconclusiveError(show: Presenter, question: string, blindSpots: BlindSpot[], details: ErrorDetails = {}): PalpaError {
  const { advice } = blindSpots[0]?.sideways ? SIDEWAYS : WORDS[blindSpots[0]?.kind ?? "capped"];
  return new PalpaError(
    "inconclusive",
    `palpa cannot tell ${question}: ${blindSpotWords(show, blindSpots).join("; ")}. ${advice}`,
    details,
  );
}
