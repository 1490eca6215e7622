import { startSway } from "./rigs/sway.ts";
import { describeDesktop } from "./suite/suite.ts";

describeDesktop("Sway", startSway);
