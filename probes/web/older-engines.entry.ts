// The engine of a web view is years behind a browser's: Qt 5.15 has Chromium 87, Qt 6.4 has 102, and JavaFX 11 a WebKit of 2020.
import "core-js/es/array/at.js";
import "core-js/es/array/find-last-index.js";
import "core-js/es/array/find-last.js";
import "core-js/es/array/to-reversed.js";
import "core-js/es/object/has-own.js";
import "core-js/es/string/replace-all.js";

function checkVisibility(this: Element, { opacityProperty, visibilityProperty }: CheckVisibilityOptions = {}): boolean {
  const hasBox = Element.prototype.getClientRects.call(this).length > 0;
  if (!hasBox || (visibilityProperty && getComputedStyle(this).visibility !== "visible")) return false;
  for (let element: Element | null = this; opacityProperty && element; element = element.parentElement)
    if (getComputedStyle(element).opacity === "0") return false;
  return true;
}

/** It keeps its target, which then lives as long as the page does. */
class StrongRef<Target> {
  constructor(private readonly target: Target) {}

  deref(): Target {
    return this.target;
  }
}

class NoRegistry {
  register(): void {}
}

const STAND_INS = [
  [window, "WeakRef", StrongRef],
  [window, "FinalizationRegistry", NoRegistry],
  [Element.prototype, "checkVisibility", checkVisibility],
  [Document.prototype, "getAnimations", () => []],
  [ShadowRoot.prototype, "getAnimations", () => []],
] as const;

for (const [owner, name, value] of STAND_INS)
  if (!(name in owner)) Object.defineProperty(owner, name, { value, configurable: true, writable: true });
