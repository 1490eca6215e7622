// Taken before the page's own scripts run. The hooks use nothing that a page could replace: no global, no iterator, no method of an array.

export const { apply, get, set, defineProperty, getOwnPropertyDescriptor, getPrototypeOf, ownKeys } = Reflect;
export const { keys } = Object;
export const { isArray } = Array;
export const { stringify } = JSON;
export const { iterator } = Symbol;
export const toText = String;
export const Native = { Date, DOMException, Element, Error, Node, Object, Promise, Proxy, TypeError, WeakSet, XMLHttpRequest };
export const now = performance.now.bind(performance);
export const setTimer = window.setTimeout.bind(window);
export const { addEventListener, removeEventListener } = EventTarget.prototype;

type Call = (args: unknown[]) => unknown;

/** Replaces a method by one that looks the same to the page. */
export function wrap(owner: object, name: string, around: (call: Call, args: unknown[], self: unknown) => unknown): void {
  const original: unknown = get(owner, name);
  if (typeof original !== "function") return;
  const traps: ProxyHandler<typeof original> = { apply: (target, self, args) => around((given) => apply(target, self, given), args, self) };
  set(owner, name, new Native.Proxy(original, traps));
}
