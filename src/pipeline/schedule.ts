// Where each task stands when a run begins. Its file says most of it, and the journal the rest.
import { LembraError } from "../workspace/error.ts";
import type { Journal } from "./journal.ts";
import { idKey, type Plan, type Task } from "./plan/task.ts";
import { taskKey } from "./retry-memory.ts";

export function tasksAsTheyStand({ key, tasks }: Plan, journal: Journal, retry: string[]): Task[] {
  const retried = new Set(
    retry.map((id) => {
      const task = tasks.find((one) => idKey(one.id) === idKey(id));
      if (!task)
        throw new LembraError("not-found", `The plan has no task ${id}.`, "--dry-run lists its tasks.");
      if (task.status === "done")
        throw new LembraError(
          "invalid",
          `${task.id} is done, so there is nothing to retry.`,
          "To run it again, change its status.",
        );
      return task.id;
    }),
  );
  return tasks.map((task) => {
    const progress = journal.tasks[taskKey(key, task.id)];
    const isFreed =
      journal.held.includes(taskKey(key, task.id)) || task.dependsOn.some((id) => retried.has(id));
    if (retried.has(task.id) || (task.status === "blocked" && isFreed)) {
      if (task.dependsOn.some((id) => retried.has(id))) retried.add(task.id);
      return { ...task, status: "todo" };
    }
    // An executor that marked its own task done, and was then killed, has not been judged.
    return progress?.isBusy && task.status === "done" ? { ...task, status: "in_progress" } : task;
  });
}
