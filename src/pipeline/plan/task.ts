export const GATES = ["qa", "tech_review"] as const;

export type Gate = (typeof GATES)[number];
export type TaskStatus = "todo" | "in_progress" | "blocked" | "done";
export type Risk = "low" | "medium" | "high";

export interface Task {
  id: string;
  title: string;
  /** Its file, from the root. */
  path: string;
  status: TaskStatus;
  dependsOn: string[];
  gates: Gate[];
  risk: Risk;
  model?: string;
  /** Scope entries for what it means to change. */
  files: string[];
  /** As Markdown, or "" where the task has no such section. */
  criteria: string;
  tests: string;
  text: string;
}

export interface Plan {
  /** Tells its local files from those of other plans. */
  key: string;
  /** What was asked for, from the root. */
  path: string;
  /** The `task_plan.md`, if there is one. */
  table?: string;
  /** Each after those that it depends on. */
  tasks: Task[];
}

/** Ids are the same whatever their letter case and leading zeros. */
export function idKey(id: string): string {
  return id
    .trim()
    .toLowerCase()
    .replace(/(?<!\d)0+(?=\d)/g, "");
}
