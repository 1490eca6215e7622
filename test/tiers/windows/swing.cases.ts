import type { Target } from "../../contract/runner.ts";

const JAVA = `${process.env.JAVA_HOME}\\bin\\java.exe`;
const FLAGS = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Dsun.java2d.d3d=false", "-cp", process.env.SWING_FIXTURE ?? ""];
const fixture = (...flags: string[]) => [JAVA, ...flags, ...FLAGS, "Fixture"].map((word) => `"${word}"`).join(" ");

export const target: Target = {
  name: "Swing (Access Bridge)",
  open: () => ({ command: fixture() }),
  absent: { ids: "The Access Bridge does not tell component names. The agent does." },
};
