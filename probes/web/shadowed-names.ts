// A form's fields shadow its DOM properties, in every world: with <input name="parentNode">, `form.parentNode` is that input.
// So the build renames each of these in the probe to `$name`, and `defineAliases` makes those names work.

export const SHADOWED_NAMES = `attributes checkVisibility childElementCount classList clientHeight clientTop closest contains firstChild
  firstElementChild getAttribute getBoundingClientRect getClientRects getElementsByTagName getRootNode hasAttribute hasChildNodes isConnected
  isContentEditable lastChild localName matches nextElementSibling nextSibling offsetParent outerHTML parentElement parentNode
  previousElementSibling previousSibling querySelector querySelectorAll scrollHeight scrollIntoView scrollTop shadowRoot tabIndex textContent`.split(
  /\s+/,
);

export function defineAliases(): void {
  const owners = [Node, Element, HTMLElement, SVGElement, CharacterData, Document, DocumentFragment, Range, MediaQueryList, DOMTokenList];
  for (const { prototype } of owners)
    for (const name of SHADOWED_NAMES) {
      const property = Object.getOwnPropertyDescriptor(prototype, name);
      if (property) Object.defineProperty(prototype, `$${name}`, { ...property, enumerable: false });
    }
}
