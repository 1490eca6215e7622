import type { BlindSpot } from "../../src/core/model/blind-spots.ts";
import { isBareGrid } from "./bare-grids.ts";
import { unseenHostsIn } from "./closed-roots.ts";
import { collectionOf } from "./collections.ts";
import { leadOf, TABLES } from "./columns.ts";
import { classOf, describe, describeRun, idOf, runAround, shownRole } from "./describe.ts";
import { closest, everywhere, isWithin, parentOf } from "./dom.ts";
import { codeEditorOf, longEditors } from "./editors.ts";
import { isPage, surfaceOf } from "./geometry.ts";
import type { FoundNodes, PageNode } from "./protocol.ts";
import { isClickable, roleOf } from "./roles.ts";
import { rowlessIn } from "./rowless.ts";
import { shownText } from "./text.ts";
import { HOLDERS, placeOf, virtualIn } from "./virtual.ts";
import { columnScrollers, virtualScrollers } from "./virtual-scrollers.ts";
import { isHidden } from "./visibility.ts";

/** The place of a row in a list that renders only what is in view. */
export function indexOf(element: Element): number | undefined {
  const holder = element.parentElement;
  const virtual = holder?.matches(HOLDERS) ? virtualIn(holder) : undefined;
  return virtual && placeOf(element, virtual);
}

const hasRows = (element: Element): boolean => TABLES.includes(roleOf(element));

/** Collects nodes with their ancestors. */
export class NodeCollector implements FoundNodes {
  readonly nodes: PageNode[] = [];
  readonly hits: number[] = [];
  readonly blindSpots: NonNullable<FoundNodes["blindSpots"]> = [];
  readonly #places = new Map<Element, number | undefined>();

  readonly #parentsOfHits = new Set<Element | undefined>();

  add(node: PageNode, parent: Element | undefined): void {
    this.#parentsOfHits.add(parent);
    node.up = this.#placeOf(parent);
    this.hits.push(this.nodes.push(node) - 1);
  }

  /** Notes the virtual lists that are these elements, are in them, or are scrolled by them. */
  addVirtualLists(scopes: Element[]): this {
    for (const { holder, scroller } of virtualScrollers()) {
      const list =
        closest(holder, (each) => collectionOf(each) !== undefined || isBareGrid(each) || (each === scroller && !isPage(each))) ?? holder;
      if (!scopes.some((scope) => isWithin(holder, scope)) || isHidden(scroller)) continue;
      this.#note("unrendered", list, {
        uncountable: !(holder.matches(HOLDERS) && virtualIn(holder)?.isNumbered) && this.#hasHitIn(holder),
      });
    }
    return this;
  }

  /** Notes the grids that render only the columns in view, where these elements hold such a grid or are its rows. */
  addUnrenderedColumns(scopes: Element[]): this {
    for (const { holder } of columnScrollers())
      if (scopes.some((scope) => isWithin(holder, scope) || (roleOf(scope).startsWith("row") && isWithin(scope, holder))))
        this.#note("unrendered", holder, { sideways: true, uncountable: !closest(holder, hasRows) && this.#hasHitIn(holder) });
    return this;
  }

  addRowless(scopes: Element[]): this {
    for (const grid of rowlessIn(scopes)) this.#note("rowless", grid);
    return this;
  }

  /** Notes the code editors in these elements that have not drawn all their lines. */
  addLongEditors(scopes: Element[]): this {
    for (const { field, surface } of longEditors())
      if (scopes.some((scope) => isWithin(field, scope)) && !isHidden(surface))
        this.#note("undrawn", field, {}, { ...describe(field), value: undefined });
    return this;
  }

  /** Notes the elements in these that seem to hold a closed shadow root. */
  addUnseenHosts(scopes: Element[]): this {
    for (const host of unseenHostsIn(scopes)) if (!isHidden(host)) this.#note("foreign", host);
    return this;
  }

  /** Notes the terminals and editors in these elements that take keys in a field, and paint their text on a canvas. */
  addPaintedFields(scopes: Element[]): this {
    for (const field of everywhere("textarea")) {
      const surface = surfaceOf(field);
      if (
        surface?.querySelector("canvas") &&
        !codeEditorOf(field) &&
        !shownText(surface) &&
        !isHidden(surface) &&
        scopes.some((scope) => isWithin(field, scope))
      )
        this.#note("pixels", field);
    }
    return this;
  }

  static of(subject: Element | Text | undefined): NodeCollector {
    const collector = new NodeCollector();
    const around = subject instanceof Text ? runAround(subject) : undefined;
    const node = subject instanceof Element ? describe(subject) : around && describeRun(around.run, around.parent);
    if (subject && node) collector.add(node, parentOf(subject));
    return collector;
  }

  #hasHitIn(holder: Element): boolean {
    return [...this.#parentsOfHits].some((parent) => isWithin(parent, holder));
  }

  #note(
    kind: BlindSpot["kind"],
    element: Element,
    more: Pick<BlindSpot, "sideways" | "uncountable"> = {},
    node = describe(element, "identity"),
  ): void {
    this.blindSpots.push({ kind, ...more, at: this.nodes.push({ ...node, up: this.#placeOf(parentOf(element)) }) - 1 });
  }

  #placeOf(element: Element | undefined): number | undefined {
    if (!element || element === document.body || element === document.documentElement) return undefined;
    if (leadOf(element) !== element) return this.#placeOf(leadOf(element));
    if (!this.#places.has(element)) {
      const up = this.#placeOf(parentOf(element));
      const isWrapper =
        shownRole(element) === "generic" && !isClickable(element) && !idOf(element) && !/cookie|consent/i.test(classOf(element));
      const index = indexOf(element);
      this.#places.set(
        element,
        isWrapper && index === undefined ? up : this.nodes.push({ ...describe(element, "identity"), up, index }) - 1,
      );
    }
    return this.#places.get(element);
  }
}
