let look = 0;

/** Starts a new look at the page, which may have changed since the last. */
export function lookAgain(): void {
  look++;
}

/** Remembers an answer for the length of one look. */
export function memo<Subject extends object, Answer>(compute: (subject: Subject) => Answer): (subject: Subject) => Answer {
  let answers = new WeakMap<Subject, Answer>();
  let madeIn = look;
  return (subject) => {
    if (madeIn !== look) [answers, madeIn] = [new WeakMap(), look];
    const known = answers.get(subject);
    if (known !== undefined || answers.has(subject)) return known as Answer;
    const answer = compute(subject);
    answers.set(subject, answer);
    return answer;
  };
}
