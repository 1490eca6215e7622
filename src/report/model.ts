// The JSON report. Fields may be added within a version; none is removed or changes its meaning.

import type { ErrorData } from "../core/errors.ts";
import type { AccessibilityFinding } from "../core/model/capabilities.ts";
import type { LogEntry } from "../core/model/logs.ts";

export const REPORT_VERSION = 1;
export const FORMATS = ["html", "json", "md", "markdown", "junit", "all"] as const;
export const STATUSES = ["passed", "failed", "skipped"] as const;
export type Status = (typeof STATUSES)[number];

export interface Cause {
  kind: string;
  severity: "critical" | "major" | "minor";
  summary: string;
  fix: string;
}

export interface StepResult {
  /** From 1. */
  index: number;
  status: Status;
  title: string;
  phase: "setup" | "steps" | "teardown";
  /** `file:line:column` */
  place?: string;
  tags?: string[];
  priority?: string;
  optional?: boolean;
  duration_ms: number;
  attempts?: number;
  /** The element that the selector came to mean. */
  resolved?: string;
  /** What an agent would have read: what changed. */
  reply?: string;
  error?: ErrorData;
  cause?: Cause;
  /** What the step kept with `into`. */
  kept?: Record<string, string>;
  /** What a `diagnose` step found. */
  diagnosis?: unknown;
  warnings: string[];
  logs: (LogEntry & { app: string })[];
  /** In base64, by what each shows: `screen`, `baseline`, `actual`, `difference`. */
  pictures?: Record<string, { mime: string; data: string }>;
  /** A secret is covered in its picture. */
  masked?: boolean;
}

export interface ScenarioResult {
  name: string;
  status: Status;
  description?: string;
  file?: string;
  /** The row of the examples that it ran with. */
  data?: Record<string, string>;
  tags: string[];
  priority?: string;
  /** It passed only on a retry. */
  flaky: boolean;
  attempts: number;
  /** The first failure of each earlier attempt. */
  earlier_failures?: string[];
  duration_ms: number;
  masked: boolean;
  steps: StepResult[];
  accessibility: AccessibilityFinding[];
  traces: string[];
  warnings: string[];
  /** An agent's own account, which the reports label as such. */
  agent_note?: string;
}

export interface Comparison {
  newly_failing: string[];
  newly_passing: string[];
  slower: { name: string; before_ms: number; now_ms: number }[];
  /** The last runs of these scenarios, this one last. */
  trend: { started_at: string; passed: number; failed: number }[];
}

export interface Report {
  version: number;
  id: string;
  started_at: string;
  duration_ms: number;
  interrupted: boolean;
  shard?: { index: number; total: number };
  environment: Record<string, string>;
  scenarios: ScenarioResult[];
  history?: Comparison;
  warnings: string[];
}

export function countOf(results: { status: Status }[], status: Status): number {
  return results.filter((each) => each.status === status).length;
}

export function timeOf(ms: number): string {
  return ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
}

/** The end of a path, which is all that means something on another machine. */
export function shortPath(path: string | undefined): string | undefined {
  return path?.split(/[\\/]/).slice(-3).join("/");
}

/** `2 passed, 1 failed, 1 flaky` */
export function tallyOf({ scenarios }: Pick<Report, "scenarios">): string {
  const [skipped, flaky] = [countOf(scenarios, "skipped"), scenarios.filter((each) => each.flaky).length];
  return [
    `${countOf(scenarios, "passed")} passed`,
    `${countOf(scenarios, "failed")} failed`,
    skipped && `${skipped} skipped`,
    flaky && `${flaky} flaky`,
  ]
    .filter(Boolean)
    .join(", ");
}

/** What has changed since the runs before, a line for each scenario. */
export function historyLines({ history }: Report): string[] {
  return [
    ...(history?.newly_failing ?? []).map((name) => `Newly failing: ${name}`),
    ...(history?.newly_passing ?? []).map((name) => `Newly passing: ${name}`),
    ...(history?.slower ?? []).map(({ name, before_ms, now_ms }) => `Much slower: ${name}, ${timeOf(now_ms)} after ${timeOf(before_ms)}`),
  ];
}
