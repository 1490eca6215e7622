import type { Source } from "./source.ts";
import type { View } from "./view.ts";
import type { Stage } from "./window-mapper.ts";

/** The parts that work together on one program. */
export interface Parts {
  source: Source;
  view: View;
  stage: Stage;
  settle(): Promise<boolean>;
}
