export type Major = 5 | 6;
export type Compiler = "msvc" | "mingw" | "llvm-mingw";

/** What a probe must have in common with a program's Qt. */
export interface Flavour {
  major: Major;
  /** As Node names it. */
  arch: string;
  /** On Windows alone, where these do not mix. */
  compiler?: Compiler;
  debug?: boolean;
}

/** One Qt, as a program has it or a kit offers it. */
export interface QtBuild extends Flavour {
  version?: string;
}

/** The name of a probe's folder. */
export function flavourName({ major, arch, compiler, debug }: Flavour): string {
  return [process.platform, arch, `qt${major}`, compiler, compiler && (debug ? "debug" : "release")].filter(Boolean).join("-");
}

export function describeBuild({ major, version, arch, compiler, debug }: QtBuild): string {
  return [`Qt ${version ?? major}`, arch, compiler, compiler && (debug ? "debug" : "release")].filter(Boolean).join(", ");
}

/** Qt loads what was built on its own minor version or an earlier one. */
export function serves(builtOn: string | undefined, { version }: QtBuild): boolean {
  const minorOf = (text: string): number => Number(text.split(".")[1] ?? 0);
  return builtOn === undefined || version === undefined || minorOf(builtOn) <= minorOf(version);
}

export function majorOf(digit: string | undefined): Major | undefined {
  return digit === "5" ? 5 : digit === "6" ? 6 : undefined;
}
