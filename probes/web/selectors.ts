/** The selector, or `otherwise` in the old engine of a web view that would refuse it. */
export function ifKnown(selector: string, otherwise = ":not(*)"): string {
  try {
    document.createDocumentFragment().querySelector(selector);
    return selector;
  } catch {
    return otherwise;
  }
}
