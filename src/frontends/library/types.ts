import type * as z from "zod";
import type { CATALOG } from "../../commands/catalog.ts";
import type { ActionResult } from "../../core/action/request.ts";
import type { Element } from "../../core/format/presenter.ts";

type Catalog = typeof CATALOG;
export type CommandName = keyof Catalog;
export type InputOf<Name extends CommandName> = z.input<Catalog[Name]["input"]>;
export type ResultOf<Name extends CommandName> = Awaited<ReturnType<Catalog[Name]["run"]>>;

/** A command's method takes its main arguments by position, then any others by name. */
export type Method<Name extends CommandName, Result = ResultOf<Name>> = (
  ...args: [...(string | number)[], Partial<InputOf<Name>>] | (string | number)[]
) => Promise<Result>;

export type ActionOptions = Omit<InputOf<"act">, "action" | "app">;
type ActionMethod = (...args: [...string[], ActionOptions] | string[]) => Promise<ActionResult>;
type ActionName =
  | "click"
  | "doubleClick"
  | "rightClick"
  | "middleClick"
  | "hover"
  | "focus"
  | "fill"
  | "type"
  | "press"
  | "clear"
  | "check"
  | "uncheck"
  | "select"
  | "expand"
  | "collapse"
  | "scroll"
  | "drag"
  | "swipe"
  | "pinch"
  | "upload"
  | "accept"
  | "dismiss"
  | "submit";

/** What `--json` prints, which can also be taken apart like the list of its matches. */
export type Found = ResultOf<"find"> & Iterable<Element>;

export type Commands = { [Name in Exclude<CommandName, "open" | "find">]: Method<Name> } & { find: Method<"find", Found> };

/** An open app. Its methods are the commands and the actions; they throw a `PalpaError`, which has a `code`. */
export type AppHandle = Commands &
  Record<ActionName, ActionMethod> &
  AsyncDisposable & { readonly name: string; readonly opened: ResultOf<"open"> };
