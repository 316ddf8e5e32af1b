import { anchorOf, globsOf, matcherOf } from "../memory/scope.ts";
import { isWithin } from "../workspace/root.ts";
import type { State } from "./machine.ts";
import type { Task } from "./plan/task.ts";
import type { Settings } from "./settings.ts";

export interface Choice {
  model: string;
  why: string;
}

/** Why a task needs more care, if it does. `changed` are the files that it has changed so far. */
export function sensitivityOf(
  { risk, files }: Task,
  { criticalPaths }: Settings,
  changed: string[],
): string | undefined {
  if (risk === "high") return "high risk";
  const isCritical = matcherOf(criticalPaths);
  const anchors = criticalPaths.flatMap(globsOf).map(anchorOf);
  // A task may name a folder, which is critical if it holds a critical path.
  const path =
    files.find(
      (entry) => isCritical(entry) || anchors.some((anchor) => isWithin(entry.replace(/\/\**$/, ""), anchor)),
    ) ?? changed.find(isCritical);
  return path && `critical path ${path}`;
}

export function executorModel(
  task: Task,
  { models }: Settings,
  { attempt, sawCritical }: State,
  sensitivity: string | undefined,
): Choice {
  if (sawCritical) return { model: models.escalated, why: "a critical finding" };
  if (attempt > 2) return { model: models.escalated, why: "two rejections" };
  if (task.model) return { model: task.model, why: "the task names it" };
  return gateModel({ models }, sensitivity);
}

export function gateModel({ models }: Pick<Settings, "models">, sensitivity: string | undefined): Choice {
  return sensitivity
    ? { model: models.escalated, why: sensitivity }
    : { model: models.default, why: "the default" };
}
