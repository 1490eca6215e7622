const memories: Map<object, unknown>[] = [];

/** Starts a new look at the page, which may have changed since the last. */
export function lookAgain(): void {
  for (const memory of memories) memory.clear();
}

/** Remembers an answer for the length of one look. */
export function memo<Subject extends object, Answer>(compute: (subject: Subject) => Answer): (subject: Subject) => Answer {
  const answers = new Map<Subject, Answer>();
  memories.push(answers);
  return (subject) => {
    const known = answers.get(subject);
    if (known !== undefined || answers.has(subject)) return known as Answer;
    const answer = compute(subject);
    answers.set(subject, answer);
    return answer;
  };
}
