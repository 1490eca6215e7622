import * as z from "zod";
import { LIMITS } from "../core/limits.ts";
import { TIMED_OUT, within } from "../core/waiting.ts";
import { defineCommand } from "../session/command.ts";
import { text, whole } from "../system/arguments.ts";

export interface TaskState {
  task: string;
  status: "running" | "done";
  doing: string;
  age_ms: number;
}

type TaskResult = { tasks: TaskState[] } | (TaskState & { result?: object; text?: string; failed?: boolean });

const lineOf = ({ task, status, doing, age_ms }: TaskState): string =>
  `task ${task} is ${status}, ${Math.round(age_ms / 1000)} s after its start (${doing})`;

export const task = defineCommand({
  name: "task",
  summary: "Wait for the result of a call that returned a task id. No id lists them.",
  readOnly: true,
  input: z.strictObject({ id: text("The task's id."), wait_ms: whole("How long to wait for it; at most 50 seconds.") }),
  positional: ["id"],
  async run({ session, settings, signal }, { id, wait_ms = settings.call_wait_ms }): Promise<TaskResult> {
    const stateOf = ({ id, done, doing, startedAt }: ReturnType<typeof session.tasks.get>): TaskState => ({
      task: id,
      status: done ? "done" : "running",
      doing,
      age_ms: Date.now() - startedAt,
    });
    if (id === undefined) return { tasks: session.tasks.all().map(stateOf) };
    const found = session.tasks.get(id);
    const reply = await within(Math.min(wait_ms, LIMITS.callWaitMs - 500), found.result, signal);
    return { ...stateOf(found), ...(reply === TIMED_OUT ? {} : reply) };
  },
  render: (result) =>
    "tasks" in result ? result.tasks.map(lineOf).join("\n") || "no tasks" : (result.text ?? `${lineOf(result)}. Call task again.`),
  failed: (result) => "failed" in result && result.failed === true,
});
