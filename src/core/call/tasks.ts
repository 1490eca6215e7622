import { PalpaError } from "../errors.ts";
import { LIMITS } from "../limits.ts";

/** A call that outlasted its caller's wait. */
export interface Task<Result> {
  id: string;
  doing: string;
  startedAt: number;
  result: Promise<Result>;
  done: boolean;
}

export class Tasks<Result> {
  private last = 0;
  private readonly tasks = new Map<string, Task<Result>>();

  add(doing: string, startedAt: number, result: Promise<Result>): Task<Result> {
    const task = { id: `t${++this.last}`, doing, startedAt, result, done: false };
    const finish = (): void => {
      task.done = true;
    };
    result.then(finish, finish);
    this.tasks.set(task.id, task);
    const oldest = this.tasks.size > LIMITS.tasks ? this.all().find(({ done }) => done) : undefined;
    if (oldest) this.tasks.delete(oldest.id);
    return task;
  }

  get(id: string): Task<Result> {
    const task = this.tasks.get(id);
    if (!task) throw new PalpaError("not_found", `There is no task ${JSON.stringify(id)}. Call task with no id to list them.`);
    return task;
  }

  all(): Task<Result>[] {
    return [...this.tasks.values()];
  }
}
