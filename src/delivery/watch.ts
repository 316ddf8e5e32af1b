import { SETTLING_MS } from "../memory/index/freshness.ts";
import type { Event } from "./event.ts";

/** Which changes one agent answers for when it stops. */
export interface Watch {
  /** A file that last changed before this time is someone else's work. */
  since: number;
  stopped: boolean;
  /** Keys of the matches that it has been told of, or that are not its own. */
  settled: string[];
}

export const FROM_THE_START: Watch = { since: 0, stopped: false, settled: [] };

/** A subagent answers for what changes while it runs, and nobody for what the user changes between two turns. */
export function advanceWatch(watch: Watch | undefined, event: Event, now: number): Watch | undefined {
  const since = now - SETTLING_MS;
  if (event.type === "subagent-start" && !watch) return { ...FROM_THE_START, since };
  const resumes = event.type === "subagent-start" || (event.type === "prompt" && event.text !== "");
  return resumes && watch?.stopped ? { ...watch, since, stopped: false } : watch;
}
