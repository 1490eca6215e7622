// The hooks tell the probe of a closed shadow root as a script attaches it. They miss one that is declared in HTML, cloned, or attached
// behind their back. Chromium knows them all, so it is asked before a look that has to be complete.
import type { CDPSession } from "playwright-core";
import { PROBE } from "../../platform/page/scripts.ts";

/** The part of the protocol's node that matters here. A frame's document is left to that frame's own probe. */
interface DomNode {
  backendNodeId: number;
  shadowRootType?: string;
  children?: DomNode[];
  shadowRoots?: DomNode[];
}

/** The first version whose HTML of a node has the shadow roots in it. */
const SERIALIZES_ROOTS = 140;
/** The protocol cannot encode a much deeper tree in one answer. */
const DEPTH = 100;

/** Gives the probe the closed roots that it lacks. `size` is the length of the document's HTML, to which the cost is proportional. */
export async function adoptClosedRoots(
  session: CDPSession,
  contextId: number,
  documentId: string | undefined,
  browserVersion: number,
): Promise<{ adopted: boolean; size: number }> {
  const call = async (objectId: string | undefined, body: string): Promise<unknown> =>
    (await session.send("Runtime.callFunctionOn", { objectId, functionDeclaration: `function () { return ${body} }` })).result.value;
  const closedUnder = async (node: DomNode, depth: number): Promise<number[]> => {
    if (depth === DEPTH) {
      const { backendNodeId } = node;
      return closedUnder((await session.send("DOM.describeNode", { backendNodeId, depth, pierce: true })).node, 0);
    }
    const inner = [...(node.shadowRoots ?? []), ...(node.children ?? [])].filter(({ shadowRootType }) => shadowRootType !== "user-agent");
    const below = await Promise.all(inner.map((each) => closedUnder(each, depth + 1)));
    return [...(node.shadowRootType === "closed" ? [node.backendNodeId] : []), ...below.flat()];
  };
  // The HTML costs a small part of what the tree of nodes does, and nearly always shows that there is nothing to look for.
  const { outerHTML } = await session.send("DOM.getOuterHTML", { objectId: documentId, includeShadowDOM: true });
  const [size, count] = [outerHTML.length, outerHTML.split('shadowrootmode="closed"').length - 1];
  const isKnown = count === 0 || count === (await call(documentId, `${PROBE}.countClosedRoots()`));
  if (isKnown && browserVersion >= SERIALIZES_ROOTS) return { adopted: false, size };
  const { node } = await session.send("DOM.describeNode", { objectId: documentId, depth: DEPTH, pierce: true });
  const adopting = (await closedUnder(node, 0)).map(async (backendNodeId) => {
    const { objectId = "" } = (await session.send("DOM.resolveNode", { backendNodeId, executionContextId: contextId })).object;
    const [isNew] = await Promise.all([call(objectId, `${PROBE}.adoptRoot(this)`), session.send("Runtime.releaseObject", { objectId })]);
    return isNew;
  });
  return { adopted: (await Promise.all(adopting)).includes(true), size };
}
