// What the driver can ask of one document. An element that has gone gives no answer.

import type { Tree } from "../../src/core/model/driver.ts";
import type { Point } from "../../src/core/model/node.ts";
import { begin, settle, watchActivity } from "./activity.ts";
import { expectInput, inputArrived } from "./arrival.ts";
import { nextFrame } from "./clock.ts";
import { noteLateArrival } from "./closed-roots.ts";
import { NodeCollector } from "./collector.ts";
import { sectionsOf } from "./columns.ts";
import { describe } from "./describe.ts";
import { focusedElement, topElement } from "./dom.ts";
import { codeEditorOf, copy, paste, undoesSelection } from "./editors.ts";
import { choose, commitPastLimits, fileInputOf, focus, onceSelectionIsHeard, startFill } from "./fields.ts";
import { isOpen } from "./geometry.ts";
import { arm, disarm, watchClicks } from "./guard.ts";
import { guardKeys, releaseKeys, watchKeys } from "./key-guard.ts";
import { elementAt, keyOf, nodeAt } from "./keys.ts";
import { areLayered, clippedText, cutByWindow, visiblePart } from "./layout.ts";
import { themeOf } from "./looks.ts";
import { htmlOf, knowsProperty, passwords, propsOf } from "./objects.ts";
import { contentOf, scrolledOf, scrollers, scrollTo } from "./paging.ts";
import { nextInput } from "./person.ts";
import type { PageNode } from "./protocol.ts";
import { animationsEnded, reach } from "./reach.ts";
import { rowsOf } from "./row-pages.ts";
import { search } from "./search.ts";
import { entriesFor, formatOf, textOfSegment } from "./segments.ts";
import { selectionNow } from "./selection.ts";
import { isPassword } from "./states.ts";
import { blocksOf, inDrawnCase } from "./text.ts";
import { type Bounds, TreeWalk } from "./tree.ts";
import { isHidden } from "./visibility.ts";
import { expanderOf } from "./widgets.ts";

/** It is called again before each input, since `document.open` removes all listeners. */
export function watch(): void {
  watchClicks();
  watchKeys();
  watchActivity();
}

function on<Args extends unknown[], Answer>(
  work: (element: Element, ...args: Args) => Answer,
): (key: string, ...args: Args) => Answer | undefined {
  return (key, ...args) => {
    const element = elementAt(key);
    return element && work(element, ...args);
  };
}

function start(scrolls = false): true {
  watch();
  begin(scrolls);
  return true;
}

function tree(bounds: Bounds, root?: string): Omit<Tree, "nodes" | "blindSpots"> & { nodes: PageNode[] } {
  const walk = new TreeWalk(bounds);
  const subject = root ? nodeAt(root) : undefined;
  const nodes = subject ? walk.from(subject) : [];
  const top = root ? undefined : topElement();
  if (top) walk.add(top, nodes);
  return { title: document.title, nodes, cut: walk.cut, theme: themeOf(document), ...selectionNow() };
}

/** Each frame in it stands as its key between NULs. */
function text(key: string | undefined, cased: typeof inDrawnCase): string {
  const subject = key ? nodeAt(key) : topElement();
  if (!(subject instanceof Element)) return NodeCollector.of(subject).nodes.at(-1)?.name ?? "";
  const frame = (element: Element): string => `\0${keyOf(element)}\0`;
  const { value, frameOrigin, name } = key ? describe(subject) : ({} as Partial<PageNode>);
  if (frameOrigin) return frame(subject);
  if (value !== undefined && subject !== document.body) return isPassword(subject) ? "" : value;
  const leaveOut = (element: Element): boolean => isPassword(element) && !isHidden(element);
  const blocks = sectionsOf(subject).flatMap((section) => blocksOf(section, { values: true, drawn: true, frame, leaveOut, cased }));
  return blocks.join("\n") || (name ?? "");
}

export const API = {
  tree,
  text: (key?: string) => {
    const scope = key ? nodeAt(key) : topElement();
    const scopes = scope instanceof Element ? [scope] : [];
    let isRestyled = false;
    const written = text(key, (piece, parent) => {
      isRestyled ||= inDrawnCase(piece, parent) !== piece;
      return piece;
    });
    return {
      text: written,
      restyled: isRestyled ? text(key, inDrawnCase).replace(/\0.*?\0/g, "") : undefined,
      lists: new NodeCollector()
        .addVirtualLists(scopes)
        .addUnrenderedColumns(scopes)
        .addUnseenHosts(scopes)
        .addPaintedFields(scopes)
        .addLongEditors(scopes.filter((each) => codeEditorOf(each)?.text === undefined)),
      hasCanvas: scopes.some((each) => each.matches("canvas") || each.querySelector("canvas") !== null),
    };
  },
  search,
  nextInput: (capMs: number, bounds: Bounds) => nextInput(capMs, () => tree(bounds).nodes),
  noteLateArrival,
  knowsProperty,
  clippedText,
  cutByWindow,
  areLayered,
  visiblePart,
  guardKeys,
  releaseKeys,
  settle,
  animationsEnded,
  start,
  disarm,
  /** `clicked` is the key of the element that a click is meant for. */
  expectInput(type: string, clicked?: string): void {
    const element = clicked && elementAt(clicked);
    if (element) arm(element);
    start(type === "wheel");
    expectInput(type);
  },
  /** Gives how a click missed, if it did. */
  inputArrived: (count: number) => inputArrived(count).then(disarm),
  drawn: () => nextFrame().then(nextFrame),
  insertText: (value: string) => document.execCommand("insertText", false, value),
  inspect: (key: string) => NodeCollector.of(nodeAt(key)),
  reach: (key: string, offset?: Point) => {
    const subject = nodeAt(key);
    return subject && reach(subject, offset ?? undefined);
  },
  view: () => ({
    title: document.title,
    width: innerWidth,
    height: innerHeight,
    layout: `${keyOf(document)} ${scrollX},${scrollY}`,
    page: document.scrollingElement ? contentOf(document.scrollingElement) : { x: 0, y: 0, width: innerWidth, height: innerHeight },
  }),
  scrolled: on(scrolledOf),
  arm: on((element) => {
    arm(element);
    return start();
  }),
  focus: on((element, isForText?: boolean) => start() && onceSelectionIsHeard(element, () => focus(element, isForText))),
  fill: on((element, value: string) => start() && onceSelectionIsHeard(element, () => startFill(element, value))),
  commitPastLimits: on(commitPastLimits),
  segmentEntries: on((field, value: string) => ({
    format: formatOf(field),
    entries: entriesFor(field, value)?.map((entry) => ({ key: keyOf(entry.segment), text: entry.text })),
  })),
  segmentText: on(textOfSegment),
  paste: on(paste),
  copy: on(copy),
  undoesSelection: on(undoesSelection),
  blur: on((field) => field instanceof HTMLElement && field.blur()),
  focused: () => [focusedElement()].map((element) => element && keyOf(element))[0],
  isOpen: on(isOpen),
  choose: on((select, option: string) => start() && on((item) => choose(select, item) ?? true)(option)),
  expander: on((item) => keyOf(expanderOf(item) ?? item)),
  rows: on(rowsOf),
  scrollers,
  scrollTo: on(scrollTo),
  scrollSideways: on((scroller, left: number) => scrollTo(scroller, scroller.scrollTop, left)),
  props: on(propsOf),
  passwords,
  fileInput: on((element) => [fileInputOf(element)].map((input) => input && keyOf(input))[0]),
  /** A lazy frame keeps an empty document until it comes near the view. */
  awaitsDocument: on((frame) => /^(?!about:|javascript:)./.test(frame.getAttribute("src") ?? "") || frame.hasAttribute("srcdoc")),
  sessionStorage: () => ({ origin: location.origin, entries: location.origin === "null" ? [] : Object.entries(sessionStorage) }),
  html: (key?: string) => (key ? on(htmlOf)(key) : topElement() ? htmlOf(document.documentElement) : ""),
};
