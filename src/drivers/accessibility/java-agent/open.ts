import * as z from "zod";
import { hasCode, PalpaError } from "../../../core/errors.ts";
import type { AppLink, Driver } from "../../../core/model/driver.ts";
import type { OpenRequest } from "../../../platform/driver-module.ts";
import { withWebViews } from "../../../platform/page/web-views.ts";
import { environmentOf } from "../../../platform/procfs/process.ts";
import { connectScreen } from "../../../platform/screen/program-screen.ts";
import { AccessibleDriver } from "../engine/driver.ts";
import { awaitWindow, withProgram } from "../engine/starting.ts";
import { withFlags } from "../jvm/flags.ts";
import { RemoteSource } from "../jvm/remote-source.ts";
import { attach } from "./attach.ts";
import { agentJar } from "./jar.ts";
import { openPipes } from "./pipes.ts";

const VERSION = 2;
const greetingSchema = z.object({ version: z.number(), pid: z.number() });

export async function openWithAgent(request: OpenRequest, link: AppLink): Promise<Driver> {
  if (request.readOnly) throw new PalpaError("denied", "A read-only session puts no agent into a JVM. Leave inject out.");
  const jar = await agentJar(request);
  const env = request.pid === undefined ? request.env : environmentOf(request.pid, request.env);
  const connectDesktop = async () =>
    process.platform === "win32"
      ? (await import("../../../platform/screen/win32/desktop.ts")).windowsDesktop
      : connectScreen(env, request.settings);
  const channel = await openPipes();
  try {
    return await withProgram(withFlags(request, [`-javaagent:${jar}=${channel.argument}`]), link, async (launched, signal) => {
      if (request.pid !== undefined) await attach(request.pid, jar, channel.argument, request);
      const greeted = channel.greeting.then((greeting) => {
        if (greetingSchema.parse(greeting).version === VERSION) return new RemoteSource(channel, true);
        throw new PalpaError("unsupported", "That JVM holds the agent of another version of palpa. Restart the program.");
      });
      const source = await awaitWindow(greeted, request, signal).catch((error: unknown) => {
        if (!hasCode(error, "timeout") || channel.heardAt) throw error;
        throw new PalpaError(
          "timeout",
          `${error.message} If it does show one, its JVM has kept the agent out: open it with inject: false.`,
        );
      });
      const { pid } = greetingSchema.parse(await channel.greeting);
      const nextTimerMs = async (longestMs: number): Promise<number | undefined> =>
        z
          .number()
          .nullable()
          .parse(await channel.call("nextTimer", longestMs)) ?? undefined;
      const driver = new AccessibleDriver({ source, pid, route: "agent", launched, connectDesktop, nextTimerMs }, link);
      const explaining = Object.assign(driver, { explainHang: async () => String(await channel.call("explainHang")) });
      return withWebViews(explaining, {
        // JavaFX has one world only.
        async evaluate({ key }, script) {
          const result = await channel.call("script", key, script);
          if (typeof result === "string") return result;
          throw new PalpaError("unsupported", "It is no WebView of JavaFX.");
        },
      });
    });
  } catch (error) {
    await channel.close();
    throw error;
  }
}
