/** The first line of what a runtime prints about a fault in a program. */
const REPORT_STARTS = [
  /^==\d+== ?(ERROR|WARNING): \w+Sanitizer|^WARNING: ThreadSanitizer|^\S+:\d+:\d+: runtime error: /,
  /^Traceback \(most recent call last\):|^Fatal Python error: /,
  /^Exception in thread "/,
  /: Assertion [`'‘].* failed\.$|^ASSERT( failure in |: ")|^(\S+:)?ERROR:.*assertion failed|^terminate called /,
  /^thread '.*' panicked at |^panic: /,
];
const SHOWN_LINES = 20;

export const startsFaultReport = (line: string): boolean => REPORT_STARTS.some((start) => start.test(line));

/** The lines of a program's output that best explain its end: the last fault report, or else the last few. */
export function lastWords(lines: string[]): string[] {
  const start = lines.findLastIndex(startsFaultReport);
  if (start < 0 || lines.length - start <= 8) return lines.slice(-8);
  const report = lines.slice(start);
  if (report.length <= SHOWN_LINES) return report;
  // A sanitizer's report ends in a legend, and any other in its cause or in what the program said next.
  const summary = report.find((line) => line.startsWith("SUMMARY: "));
  return summary ? [...report.slice(0, SHOWN_LINES - 2), "…", summary] : [...report.slice(0, SHOWN_LINES - 9), "…", ...report.slice(-8)];
}
