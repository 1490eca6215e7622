import type { Source } from "./source.ts";
import type { View } from "./view.ts";
import type { WindowMapper } from "./window-mapper.ts";

/** The parts that work together on one program. */
export interface Engine {
  source: Source;
  view: View;
  mapper: WindowMapper;
  settle(): Promise<boolean>;
}
