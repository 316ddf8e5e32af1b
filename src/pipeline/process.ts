// Runs another program so that nothing of it outlives its step, or this process.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { LOCAL_DIR } from "../workspace/root.ts";

/** Written, from the folder that programs run in, when the process that ran them has ended in any way. */
export const END_MARK = `${LOCAL_DIR}/pipeline/ended`;

const GRACE_MS = 3000;
/** Of each stream only this much of the end is kept. */
const MOST_OUTPUT = 8 * 1024 * 1024;
const HAS_GROUPS = process.platform !== "win32";

export interface Launch {
  /** A string is for the shell. */
  command: string | string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  input?: string;
  minutes: number;
  signal?: AbortSignal;
}

export interface Exit {
  stdout: string;
  stderr: string;
  /** Why it did not succeed, as in "it exited with 2". */
  failure?: string;
  started: boolean;
}

function end(child: ChildProcess, signal: NodeJS.Signals): void {
  try {
    if (HAS_GROUPS && child.pid) process.kill(-child.pid, signal);
    else child.kill(signal);
  } catch {
    // Nothing of it is left.
  }
}

let watcher: ChildProcess | undefined;

/**
 * Tells a small shell which process group is running, or with nothing that none is. If we are killed outright its
 * pipe closes, and it ends that group.
 */
function watchOver(cwd: string, pid?: number): void {
  if (!HAS_GROUPS) return;
  if (!watcher) {
    const script =
      'while read line; do group=$line; done; [ -z "$group" ] || kill -s KILL -- "-$group"; echo > "$0"';
    watcher = spawn("/bin/sh", ["-c", script, END_MARK], {
      cwd,
      detached: true,
      stdio: ["pipe", "ignore", "ignore"],
      env: {},
    });
    for (const source of [watcher, watcher.stdin]) source?.on("error", () => {});
    watcher.unref();
  }
  watcher.stdin?.write(`${pid ?? ""}\n`);
}

function failureOf(status: number | null, killedBy: string | null): string | undefined {
  if (killedBy) return `it was killed by ${killedBy}`;
  return status ? `it exited with ${status}` : undefined;
}

export async function runProcess({ command, cwd, env, input = "", minutes, signal }: Launch): Promise<Exit> {
  signal?.throwIfAborted();
  const [program = "", ...args] = [command].flat();
  const child = spawn(program, args, { cwd, env, shell: typeof command === "string", detached: HAS_GROUPS });
  const output = { stdout: "", stderr: "" };
  if (child.pid === undefined) {
    const [error] = (await once(child, "error")) as [NodeJS.ErrnoException];
    return {
      ...output,
      started: false,
      failure: `${program} could not be started (${error.code === "ENOENT" ? "not found" : error.message})`,
    };
  }
  watchOver(cwd, child.pid);
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text: string) => {
      output[stream] += text;
      if (output[stream].length > 2 * MOST_OUTPUT) output[stream] = output[stream].slice(-MOST_OUTPUT);
    });
  }
  // A program need not read its input.
  child.stdin.on("error", () => {}).end(input);

  let [timedOut, grace]: [boolean, NodeJS.Timeout?] = [false];
  const stop = (): void => {
    end(child, "SIGTERM");
    grace ??= setTimeout(() => end(child, "SIGKILL"), GRACE_MS);
  };
  const limit = setTimeout(() => {
    timedOut = true;
    stop();
  }, minutes * 60_000);
  signal?.addEventListener("abort", stop);
  const closed = once(child, "close");
  const [status, killedBy] = await once(child, "exit");
  for (const timer of [limit, grace]) clearTimeout(timer);
  signal?.removeEventListener("abort", stop);
  end(child, "SIGKILL");
  watchOver(cwd);
  // Something that left the group may still hold the pipes.
  await Promise.race([closed, sleep(GRACE_MS, undefined, { ref: false })]);
  for (const stream of [child.stdout, child.stderr]) stream.destroy();

  signal?.throwIfAborted();
  const failure = timedOut ? `it timed out after ${minutes} min` : failureOf(status, killedBy);
  // That is how a shell says that it found no such program.
  if (status === 127 && typeof command === "string")
    return { ...output, started: false, failure: output.stderr.trim().split("\n").at(-1) || failure };
  return { ...output, started: true, failure };
}
