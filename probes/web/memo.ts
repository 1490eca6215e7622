const UNKNOWN = Symbol();
const blank: unknown[] = [];
/** One list of answers for each subject. A map for each question would spend a large look on growing. */
const memories = new Map<object, unknown[]>();

/** Starts a new look at the page, which may have changed since the last. */
export function clearMemos(): void {
  memories.clear();
}

/** Remembers an answer for the length of one look. */
export function memo<Subject extends object, Answer>(compute: (subject: Subject) => Answer): (subject: Subject) => Answer {
  const place = blank.push(UNKNOWN) - 1;
  return (subject) => {
    let answers = memories.get(subject);
    if (!answers) {
      answers = blank.slice();
      memories.set(subject, answers);
    }
    if (answers[place] === UNKNOWN) answers[place] = compute(subject);
    return answers[place] as Answer;
  };
}
