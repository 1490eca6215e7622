/** Most text is squeezed already, and a table has much of it. This also runs in JavaFX's web view, which has no lookbehind. */
const PLAIN_WORDS = /^(?! )(?!.* (?: |$))[ -~]*$/;

/** Marks of direction and of where a line may break. Those that stand between letters to join or part them, or that reverse them, do change what is drawn. */
const INVISIBLE = /[\u00ad\u200b\u200e\u200f\u202a-\u202c\u2060\u2066-\u2069]|\u200c(?!\p{L})/gu;

/** The same text, whatever its spacing, its invisible marks and its Unicode normal form. */
export function squeeze(text: string): string {
  return PLAIN_WORDS.test(text) ? text : text.replace(INVISIBLE, "").normalize("NFC").replace(/\s+/g, " ").trim();
}
