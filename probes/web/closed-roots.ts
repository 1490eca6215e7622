// In a web view the hooks arrive after the page's first scripts, so a closed shadow root that those made is known only by its effect.
import { shadowOf } from "./dom.ts";
import { rectOf, styleOf } from "./geometry.ts";

const HOSTS = /^(article|aside|blockquote|div|footer|h[1-6]|header|main|nav|p|section|span)$|-/;

let cameLate = false;

export function noteLateArrival(): void {
  cameLate = true;
}

/** It has nothing in it that the probe can see, no size of its own, and still takes up room for content. */
function drawsUnseenContent(element: Element): boolean {
  if (!HOSTS.test(element.localName) || element.firstElementChild || element.textContent?.trim() || shadowOf(element)) return false;
  const { width, height } = rectOf(element);
  const isDrawnByCss = ["::before", "::after"].some((part) => !/^(none|normal|)$/.test(getComputedStyle(element, part).content));
  if (width * height === 0 || isDrawnByCss) return false;
  if (element.localName.includes("-") && element.matches(":defined")) return true;
  const style = styleOf(element);
  const around = (...sides: (keyof CSSStyleDeclaration)[]): number =>
    sides.reduce<number>((sum, side) => sum + Number.parseFloat(String(style[side])), 0);
  if (style.display === "inline") return width - around("paddingLeft", "paddingRight", "borderLeftWidth", "borderRightWidth") >= 1;
  const isSizedFromOutside =
    /absolute|fixed/.test(style.position) ||
    style.display.startsWith("table") ||
    /flex|grid|box/.test(element.parentElement ? styleOf(element.parentElement).display : "") ||
    Number.parseFloat(style.minHeight) > 0 ||
    (style.aspectRatio || "auto") !== "auto" ||
    String(element.computedStyleMap?.().get("height")) !== "auto";
  return (
    !isSizedFromOutside &&
    !(element as HTMLElement).isContentEditable &&
    height - around("paddingTop", "paddingBottom", "borderTopWidth", "borderBottomWidth") >= 1
  );
}

export function unseenHostsIn(scopes: Element[]): Element[] {
  return cameLate ? scopes.flatMap((scope) => [scope, ...scope.querySelectorAll("*")]).filter(drawsUnseenContent) : [];
}
