import type { DriverManifest, DriverModule } from "../../platform/driver-module.ts";

export const desktop = {
  name: "desktop",
  subjects: ["command", "pid", "window"],
  opensEmpty: true,
  fallbackFor: "window",
  display: "always",
  load: (): Promise<{ driver: DriverModule }> => import("./module.ts"),
} satisfies DriverManifest;
