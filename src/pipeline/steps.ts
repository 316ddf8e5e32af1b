// Carries out one step of a task, and tells the state machine how it went.

import type { Usage } from "../clients/client.ts";
import { CLIENTS } from "../clients/clients.ts";
import { LOCAL_DIR } from "../workspace/root.ts";
import { listSome } from "../workspace/text.ts";
import { isOwnFile } from "../workspace/tree.ts";
import { applyChanges } from "../workspace/write.ts";
import { askAgent } from "./agents.ts";
import { failedCommands, forbiddenIn } from "./checks.ts";
import type { Run } from "./context.ts";
import { datedFile } from "./events.ts";
import type { Difference } from "./git/snapshots.ts";
import { absorb, pathsOf, reveal } from "./git/work.ts";
import { executorHandoff, gateHandoff, summaryOf } from "./handoff.ts";
import type { Progress } from "./journal.ts";
import type { Outcome } from "./machine.ts";
import type { Gate, Task } from "./plan/task.ts";
import { fill } from "./prompts.ts";
import { readRetry } from "./retry-memory.ts";
import type { Role } from "./settings.ts";
import { verdictOf } from "./verdict.ts";

/** What running tests leaves behind in a repository that does not ignore it. */
const BY_PRODUCT =
  /(?:^|\/)(?:node_modules|__pycache__|coverage|test-results|\.\w*_?cache)\/|(?:\.(?:log|pyc|tsbuildinfo)|(?:^|\/)\.coverage)$/;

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

export interface Result {
  outcome: Outcome;
  /** As the gate gave it. */
  answer?: unknown;
  cause?: string;
  usage?: Usage;
}

const reshapes = (news: Difference[]): boolean => news.some(({ kind }) => kind !== "changed");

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

function ask(
  run: Run,
  { task, progress }: Job,
  role: Role,
  model: string,
  handoff: string,
): ReturnType<typeof askAgent> {
  const { attempt } = progress.state;
  const prompt = fill(run.templates[role], {
    handoff,
    task: task.id,
    attempt: String(attempt),
    base_sha: progress.work.base,
  });
  return askAgent(run.settings, {
    role,
    task: task.id,
    attempt,
    model,
    prompt,
    cwd: run.root,
    env: run.env,
    signal: run.signal,
  });
}

export async function execute(run: Run, job: Job, model: string): Promise<Result> {
  const { task, progress } = job;
  const memory = await run.memory.governing(task, pathsOf(progress.work.changes));
  const retry = progress.state.attempt > 1 ? readRetry(run.root, job.key) : undefined;
  const isPartDone =
    (job.isResumed && job.summary === undefined) ||
    progress.state.failures > 0 ||
    (!retry && progress.work.changes.length > 0);
  const began = Date.now();
  const { text, failure, usage } = await ask(
    run,
    job,
    "executor",
    model,
    executorHandoff(task, progress, memory, retry, isPartDone),
  );
  const reshaped = reshapes(look(run, job, () => true));
  if (failure) return { outcome: { type: "failed", reshaped }, cause: failure, usage };
  const { executor } = run.settings;
  if ("client" in executor && !(await run.memory.sawHooks(executor.client, began))) {
    const { name, title, trust } = CLIENTS[executor.client];
    progress.notes.push(
      `The hooks of ${title} did not fire, so the executor had only the memory in its prompt. Run \`lembra init --client ${name}\`. ${trust}`,
    );
  }
  job.summary = summaryOf(text);
  job.governing = undefined;
  return { outcome: { type: "executed", reshaped }, usage };
}

export async function check(run: Run, job: Job): Promise<Result> {
  const { root, settings, memory, env, signal } = run;
  // First, so that a check which goes by git sees the new files.
  job.progress.work = reveal(run, job.progress.work);
  const failed = await failedCommands(settings, {
    cwd: root,
    env: { ...env, LEMBRA_TASK: job.task.id, LEMBRA_BASE_SHA: job.progress.work.base },
    signal,
  });
  // A formatter's changes to the task's files are the task's. Whatever else a check writes is not.
  if (settings.checks.length > 0) look(run, job, isOfTask(job));
  if (typeof failed === "string") return { outcome: { type: "failed" }, cause: failed };
  const verdict = {
    findings: [...forbiddenIn(root, job.progress.work, memory.guards, memory.tree), ...failed],
    securityFlags: [],
  };
  return { outcome: { type: "judged", verdict }, answer: verdict };
}

export async function judge(run: Run, job: Job, gate: Gate, model: string): Promise<Result> {
  const { task, progress } = job;
  job.governing ??= await run.memory.governing(task, pathsOf(progress.work.changes));
  const { answer, failure, usage } = await ask(
    run,
    job,
    gate,
    model,
    gateHandoff(gate, task, progress, job.governing, job.summary),
  );
  const verdict = undoGateEdits(run, job) ?? failure ?? verdictOf(answer);
  if (typeof verdict === "string") return { outcome: { type: "failed" }, cause: verdict, usage };
  return { outcome: { type: "judged", verdict }, answer, usage };
}

/**
 * Says what a gate changed, if anything. The task's own files are put back. Any other may be the user's doing, so it
 * stays as it is, and fails the next try too.
 */
function undoGateEdits(run: Run, job: Job): string | undefined {
  const { root, snapshots, memory } = run;
  const [before, isOwn] = [job.progress.work, isOfTask(job)];
  const isHarmless = ({ path, kind }: Difference): boolean =>
    (BY_PRODUCT.test(path) && (kind === "added" || before.theirs.includes(path))) ||
    (kind === "added" && isOwnFile(path, memory.tree));
  const news = snapshots.isUnchanged() ? [] : look(run, job, isOwn);
  const edits = news.filter((change) => isOwn(change) || !isHarmless(change));
  const undone = pathsOf(edits.filter(isOwn));
  job.tampered = [...new Set([...job.tampered, ...pathsOf(edits.filter((change) => !isOwn(change)))])];
  if (undone.length + job.tampered.length === 0) return undefined;

  const notes =
    job.tampered.length > 0 ? [`it changed ${listSome(job.tampered, 5)}, or someone did while it ran`] : [];
  if (undone.length > 0) {
    const path = datedFile(root, `${LOCAL_DIR}/pipeline/undone`, "patch");
    applyChanges(root, [{ path, text: `${snapshots.patch(before.tree, job.progress.work.tree, undone)}\n` }]);
    snapshots.restore(before.tree, undone);
    job.progress.work = { ...job.progress.work, tree: snapshots.look(), changes: before.changes };
    job.progress.notes.push(
      `${listSome(undone, 5)} changed while a gate ran, and was put back. The change is in ${path}.`,
    );
    notes.push(`it changed ${listSome(undone, 5)}, which was put back`);
  }
  return notes.join("; ");
}
