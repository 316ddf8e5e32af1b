// A task that is under way, and the booking of what changes while it is.
import type { Run } from "./context.ts";
import type { Difference } from "./git/snapshots.ts";
import { absorb, pathsOf } from "./git/work.ts";
import type { Progress } from "./journal.ts";
import type { Task } from "./plan/task.ts";

/** One task, as this process has it. Only `progress` outlives the process. */
export interface Job {
  task: Task;
  key: string;
  progress: Progress;
  isResumed: boolean;
  summary?: string;
  /** The memory that this attempt's gates are given. */
  governing?: string;
  /** Files that changed while a gate ran, and could not be put back. */
  tampered: string[];
}

/** Statuses and ticks in the plan are bookkeeping, and no part of the work. */
export function isPlanFile({ plan }: Run, path: string): boolean {
  return path === plan.table || plan.tasks.some((task) => task.path === path);
}

/** Books what has changed, and returns it. */
export function look(run: Run, { progress }: Job, isTasks: (change: Difference) => boolean): Difference[] {
  const { work, news } = absorb(
    run,
    progress.work,
    (change) => !isPlanFile(run, change.path) && isTasks(change),
  );
  progress.work = work;
  return news.filter(({ path }) => !isPlanFile(run, path));
}

export function isOfTask({ progress }: Job): (change: Difference) => boolean {
  const own = new Set(pathsOf(progress.work.changes));
  return ({ path }) => own.has(path);
}
