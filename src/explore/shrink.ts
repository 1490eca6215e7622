/** Runs these steps in a fresh start. Returns those that reached the app up to the fault, or undefined if the fault did not come. */
export type Trial<Step> = (steps: Step[]) => Promise<Step[] | undefined>;

/** Delta debugging: drops ever smaller runs of steps for as long as the fault stays, until no single step can go. */
export async function shrink<Step>(path: Step[], trial: Trial<Step>): Promise<void> {
  let steps = path;
  const tries = async (candidate: Step[]): Promise<boolean> => {
    const shorter = await trial(candidate);
    steps = shorter ?? steps;
    return shorter !== undefined;
  };
  for (let size = Math.ceil(steps.length / 2); size >= 1 && steps.length > 1; ) {
    const before = steps.length;
    // The last step is the one that causes the fault.
    for (let at = 0; at < steps.length - 1; )
      if (!(await tries([...steps.slice(0, at), ...steps.slice(Math.min(at + size, steps.length - 1))]))) at += size;
    if (size > 1 || steps.length === before) size = size === 1 ? 0 : Math.min(Math.ceil(size / 2), Math.ceil(steps.length / 2));
  }
}
