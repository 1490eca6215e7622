// What has no words, and is compared before and after an action so that a change of it can be told.
import { parentOf } from "./dom.ts";
import { styleOf } from "./geometry.ts";

/** Classes that follow the pointer, the focus or an effect, and tell nothing of the app's state. */
const PASSING_CLASS = /focus|hover|ripple|press|touched|dirty|pristine|animat|transition|highlight|tooltip/i;
const STYLING_DEPTH = 4;

const MOST_FORMATS = 2000;

const classesOf = (element: Element): string[] => [...element.classList].filter((name) => !PASSING_CLASS.test(name));

/** How the text in a rich editor is formatted. */
export function formatsIn(editor: Element): string {
  const parts = [...editor.querySelectorAll("*")].slice(0, MOST_FORMATS);
  return parts.map((part) => [part.localName, classesOf(part), part.getAttribute("style"), part.firstChild?.nodeValue?.length]).join("|");
}

/** What of a control's look has no words: its classes, and the pictures in it. A bare icon is often styled by the row around it. */
export function lookOf(control: Element, isBare: boolean): string {
  const pictures = control.firstElementChild ? [...control.querySelectorAll("img,svg,i,use,path")].slice(0, 8) : [];
  const sourceOf = (picture: Element): (string | null)[] => ["src", "href", "d"].map((name) => picture.getAttribute(name));
  const shown = pictures.filter((picture) => picture.checkVisibility({ visibilityProperty: true }));
  const styled = [control];
  for (let above = parentOf(control); isBare && above && styled.length <= STYLING_DEPTH; above = parentOf(above)) styled.push(above);
  return [...styled.map(classesOf), ...shown.map((picture) => [classesOf(picture), sourceOf(picture)])].join("|");
}

/** Where a code editor draws its selection. */
export const selectionMarksIn = (surface: Element): string =>
  [...surface.querySelectorAll("[class*=selection],[class*=selected]")].map((mark) => mark.getAttribute("style")).join("|");

/** Changes with the page's theme. */
export const themeOf = (page: Document): string =>
  [page.documentElement, page.body]
    .flatMap((part) =>
      part ? [styleOf(part).backgroundColor, styleOf(part).color, classesOf(part).filter((name) => /dark|light|theme/i.test(name))] : [],
    )
    .join("|");
