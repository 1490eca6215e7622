// Adds the driver in memory to the registry. Import it before any command, since `open` reads the registry as it loads.
import { z } from "zod";
import { DRIVER_OPTIONS, DRIVERS } from "../../../src/drivers/registry.ts";
import { MemoryApp } from "./app.ts";
import { MemoryDriver } from "./driver.ts";

/** The screens that `open memory=NAME` can build, and the app that was last built from each. */
export const screens = new Map<string, { build: unknown; ui?: MemoryApp }>();

const options = { memory: z.string().optional() };
const driver = {
  async open({ memory }, link) {
    const screen = screens.get(memory);
    screen.ui = new MemoryApp(link, screen.build);
    return new MemoryDriver(screen.ui);
  },
  doctor: async () => [],
};

DRIVERS.push({ name: "memory", options, subjects: ["memory"], selectedBy: ["memory"], load: async () => ({ driver }) });
Object.assign(DRIVER_OPTIONS, options);
