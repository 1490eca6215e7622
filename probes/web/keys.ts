/** Starts every key, so that a key never means an element of another document. */
export const DOCUMENT_ID = Math.random().toString(36).slice(2, 9);

let last = 0;
const keys = new WeakMap<Node, string>();
const nodes = new Map<string, WeakRef<Node>>();
const collected = new FinalizationRegistry<string>((key) => nodes.delete(key));

export function keyOf(node: Node): string {
  let key = keys.get(node);
  if (!key) {
    key = `${DOCUMENT_ID}#${++last}`;
    keys.set(node, key);
    nodes.set(key, new WeakRef(node));
    collected.register(node, key);
  }
  return key;
}

export function nodeAt(key: string): Element | Text | undefined {
  const node = nodes.get(key)?.deref();
  return (node instanceof Element || node instanceof Text) && node.isConnected ? node : undefined;
}

/** For a run of text, the element around it. */
export function elementAt(key: string): Element | undefined {
  const node = nodeAt(key);
  return node instanceof Text ? (node.parentElement ?? undefined) : node;
}
