export type { ActionResult } from "./core/action/request.ts";
export { type ErrorCode, PalpaError } from "./core/errors.ts";
export type { Element } from "./core/format/presenter.ts";
export { open, Palpa, type PalpaOptions } from "./frontends/library/palpa.ts";
export type { AppHandle, CommandName, InputOf, ResultOf } from "./frontends/library/types.ts";
