const UNKNOWN = Symbol();
const blank: unknown[] = [];
/** One list of answers for each subject. A map for each question would spend a large look on growing. */
const memories = new Map<object, unknown[]>();

/** Most questions are about the same subject as the one before. */
let last: { subject?: object; answers: unknown[] } = { answers: [] };

/** Starts a new look at the page, which may have changed since the last. */
export function clearMemos(): void {
  memories.clear();
  last = { answers: [] };
}

/** Remembers an answer for the length of one look. */
export function memo<Subject extends object, Answer>(compute: (subject: Subject) => Answer): (subject: Subject) => Answer {
  const place = blank.push(UNKNOWN) - 1;
  return (subject) => {
    let answers = last.subject === subject ? last.answers : memories.get(subject);
    if (!answers) {
      answers = blank.slice();
      memories.set(subject, answers);
    }
    last.subject = subject;
    last.answers = answers;
    if (answers[place] === UNKNOWN) answers[place] = compute(subject);
    return answers[place] as Answer;
  };
}

/** Remembers an answer from look to look, until a node in the element comes or goes, or one of these attributes changes. */
export function untilChanged<Subject extends Element, Answer>(
  attributeFilter: string[],
  compute: (subject: Subject) => Answer,
): (subject: Subject) => Answer {
  const kept = new WeakMap<Subject, { answer: Answer; observer: MutationObserver }>();
  return (subject) => {
    const known = kept.get(subject);
    if (known?.observer.takeRecords().length === 0) return known.answer;
    known?.observer.disconnect();
    const observer = new MutationObserver(() => {
      observer.disconnect();
      kept.delete(subject);
    });
    observer.observe(subject, { subtree: true, childList: true, attributeFilter });
    const answer = compute(subject);
    kept.set(subject, { answer, observer });
    return answer;
  };
}
