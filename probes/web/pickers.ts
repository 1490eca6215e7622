// The browser's own sliders and date, time and colour inputs, which take no typed text as a whole.
import { rectOf, styleOf } from "./geometry.ts";
import { isCutAway } from "./visibility.ts";

const PICKERS = ["range", "color", "date", "time", "datetime-local", "month", "week"];

export const isPicker = ({ type }: HTMLInputElement): boolean => PICKERS.includes(type);

/** Tries a value on a copy, since the field itself would lose its old one over a value that it cannot hold. */
export function canHold(field: HTMLInputElement, text: string): boolean {
  if (!text || !(isPicker(field) || field.type === "number")) return true;
  const copy = document.createElement("input");
  for (const name of ["type", "min", "max", "step"]) copy.setAttribute(name, field.getAttribute(name) ?? "");
  copy.value = text;
  if (field.type === "range") return Math.abs(Number(copy.value) - Number(text)) < 1e-9;
  return field.type === "color" ? copy.value === text.toLowerCase() : copy.value !== "";
}

/** Where a value lies on a slider. A page may go by the pointer's place, and not by the input's value. */
function placeOnTrack(slider: HTMLInputElement, value: number): { clientX: number; clientY: number } {
  const [least, most] = [Number(slider.min || 0), Number(slider.max || 100)];
  const share = (value - least) / (most - least) || 0;
  const { x, y, width, height } = rectOf(slider);
  if (height > width) return { clientX: x + width / 2, clientY: y + height * (1 - share) };
  return { clientX: x + width * (styleOf(slider).direction === "rtl" ? 1 - share : share), clientY: y + height / 2 };
}

/** The last step on the way to a value. Undefined where a slider has that value already, or has no steps. */
function stepBefore(slider: HTMLInputElement, value: number): string | undefined {
  const step = Number(slider.step || 1) * Math.sign(value - slider.valueAsNumber);
  return step ? String(Number((value - step).toFixed(9))) : undefined;
}

export function setPicker(element: HTMLInputElement, text: string): "set" | "stepped" {
  // Some pages take a slider's value only when its handle is let go. No pointer reaches an input that is cut away.
  const at = element.type === "range" && !isCutAway(element) ? placeOnTrack(element, Number(text)) : undefined;
  const pointer = (...types: string[]): void => {
    for (const type of at ? types : []) element.dispatchEvent(new PointerEvent(type, { bubbles: true, composed: true, ...at }));
  };
  pointer("pointerdown", "mousedown");
  // Such an input is there for keys, and a page may commit its value only at one. So the last step is left to a key.
  const before = element.type === "range" && !at ? stepBefore(element, Number(text)) : undefined;
  // Frameworks replace the instance's setter, and ignore a change that went through theirs.
  Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value")?.set?.call(element, before ?? text.trim());
  element.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  pointer("pointerup", "mouseup");
  element.dispatchEvent(new Event("change", { bubbles: true }));
  return before === undefined ? "set" : "stepped";
}
