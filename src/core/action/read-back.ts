const SEPARATORS = /[\s\-–().,/:_+]/g;
const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)$/;

const essence = (text: string): string => text.normalize("NFC").replace(SEPARATORS, "").toLowerCase();
const lines = (text: string): string => text.replace(/\r\n?/g, "\n").normalize("NFC");

/** Whether a field holds what was put in, at most reformatted: nothing dropped, cut short, or left from before. */
export function holdsText(wanted: string, actual: string, before: string): boolean {
  if (lines(actual) === lines(wanted)) return true;
  if (NUMBER.test(wanted.trim()) && NUMBER.test(actual.trim())) return Number(wanted) === Number(actual);
  const [kept, shown, old] = [essence(wanted), essence(actual), essence(before)];
  if (!kept) return !shown && (!wanted.trim() || actual.includes(wanted.trim()));
  if (shown === kept) return true;
  if (!shown.includes(kept) || actual === before) return false;
  // A mask may add a currency sign, a prefix or decimals, but the old text must have gone.
  const added = shown.replace(kept, "");
  const wasBlankMask = before.includes("__");
  return added.length <= 6 && (wasBlankMask || !(/[\p{L}1-9]/u.test(old) && added.includes(old)));
}

/** Whether typed text arrived somewhere in a field. */
export function gainedText(typed: string, actual: string, before: string): boolean {
  const kept = essence(typed);
  if (!kept) return actual !== before;
  // Typing over a selection of the same text leaves the field as it was.
  return essence(actual).includes(kept) && (actual !== before || essence(before) === kept);
}
