import type { Control } from "./screen.ts";

export interface Move {
  /** The same whenever it is made. */
  id: string;
  /** Absent for Escape. */
  control?: Control;
  action: "click" | "fill" | "select" | "press";
  value?: string;
  /** It puts an edge value into a field. */
  isEdge?: boolean;
}

export const ESCAPE: Move = { id: "Escape", action: "press", value: "Escape" };

export function moveOn(control: Control, value?: string, isEdge = false): Move {
  const action = control.kind === "field" ? "fill" : control.kind === "choice" ? "select" : "click";
  return { id: `${control.id}\n${value ?? ""}`, control, action, value, isEdge };
}
