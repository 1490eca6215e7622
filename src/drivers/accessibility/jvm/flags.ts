import { existsSync } from "node:fs";
import { parse } from "node:path";
import type { OpenRequest } from "../../../platform/driver-module.ts";

const ATK_JARS = ["/usr/share/java/java-atk-wrapper.jar", "/usr/lib64/java-atk-wrapper/java-atk-wrapper.jar"];
export const ATK_CURE = "sudo apt-get install libatk-wrapper-java libatk-wrapper-java-jni";
const TECHNOLOGIES = "-Djavax.accessibility.assistive_technologies";
export const BRIDGE_FLAG = `${TECHNOLOGIES}=com.sun.java.accessibility.AccessBridge`;

export const isJavaLauncher = (program: string): boolean => /^javaw?$/i.test(parse(program).name);

/** Nothing where the wrapper is not installed. The property without the jar would crash the program. */
export function atkFlags(): string[] | undefined {
  const jar = ATK_JARS.find((path) => existsSync(path));
  return jar ? [`-Xbootclasspath/a:${jar}`, `${TECHNOLOGIES}=org.GNOME.Accessibility.AtkWrapper`] : undefined;
}

/** Gives the flags to `java` itself, and through the environment to the JVM that any other command starts. */
export function withFlags(request: OpenRequest, flags: string[]): OpenRequest {
  if (!request.command) return request;
  const [program, ...args] = request.command;
  if (isJavaLauncher(program)) return { ...request, command: [program, ...flags, ...args] };
  const quoted = flags.map((flag) => (/\s/.test(flag) ? `"${flag}"` : flag));
  return { ...request, env: { ...request.env, JAVA_TOOL_OPTIONS: [request.env.JAVA_TOOL_OPTIONS, ...quoted].filter(Boolean).join(" ") } };
}
