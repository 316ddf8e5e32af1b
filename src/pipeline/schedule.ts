// Where each task stands when a run begins. Its file says most of it, and the journal the rest.
import { LembraError } from "../workspace/error.ts";
import type { Journal, Progress } from "./journal.ts";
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
  const progressOf = (id: string): Progress | undefined => journal.tasks[taskKey(key, id)];
  // Only the clone that blocked a task knows which others it held back, and which a person did.
  const mayBeHeldBy = (id: string): boolean =>
    retried.has(id) && !journal.held.includes(taskKey(key, id)) && !progressOf(id);
  const unjudged = tasks.flatMap(({ id }) => (progressOf(id)?.isBusy && progressOf(id)?.waiting) || []);
  return tasks.map((task) => {
    const isFreed = journal.held.includes(taskKey(key, task.id)) || task.dependsOn.some(mayBeHeldBy);
    if (retried.has(task.id) || (task.status === "blocked" && isFreed)) {
      if (task.dependsOn.some((id) => retried.has(id))) retried.add(task.id);
      return { ...task, status: "todo" };
    }
    // An executor that marked a task done, and was then killed, has not been judged.
    if (task.status !== "done") return task;
    if (progressOf(task.id)?.isBusy) return { ...task, status: "in_progress" };
    return unjudged.includes(task.id) ? { ...task, status: "todo" } : task;
  });
}
