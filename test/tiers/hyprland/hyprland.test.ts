import { describe } from "vitest";
import { describeDesktop } from "../../desktop/suite/suite.ts";
import { startHyprland } from "./rig.ts";

describe.for(["classic", "lua"] as const)("with a %s config", (syntax) => describeDesktop("Hyprland", () => startHyprland(syntax)));
