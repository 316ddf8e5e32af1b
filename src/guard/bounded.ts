import { Script } from "node:vm";

export const TIME_BOUND_MS = 500;

const ENTRY = Symbol.for("lembra.bounded");
let script: Script | undefined;

/**
 * Runs jobs in order, and calls `onOverrun` for each one that cannot finish within the bound. Only `vm` can stop a
 * regular expression that is running. Its watchdog is a thread, so one watches as many jobs as fit in the bound, and
 * a job that is stopped with others' time on the clock runs again: jobs must do no harm when repeated.
 */
export function runBounded<Job>(jobs: Job[], run: (job: Job) => void, onOverrun: (job: Job) => void): void {
  script ??= new Script('globalThis[Symbol.for("lembra.bounded")]()');
  let next = 0;
  Reflect.set(globalThis, ENTRY, () => {
    for (; next < jobs.length; next++) run(jobs[next] as Job);
  });
  while (next < jobs.length) {
    const first = next;
    try {
      script.runInThisContext({ timeout: TIME_BOUND_MS });
    } catch (error) {
      const isTimeout = (error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
      // A RangeError is the regular expression's own stack running out.
      if (!isTimeout && !(error instanceof RangeError)) throw error;
      if (next < jobs.length && (next === first || !isTimeout)) onOverrun(jobs[next++] as Job);
    }
  }
}
