import { startX11 } from "./rigs/x11.ts";
import { describeDesktop } from "./suite/suite.ts";

describeDesktop("X11", startX11);
