import { SETTLING_MS } from "../memory/index/stamps.ts";
import type { Call } from "./call.ts";
import type { Event } from "./event.ts";

/** Which changes one agent answers for when it stops. */
export interface Watch {
  /** A file that last changed before this time is someone else's work. */
  since: number;
  /** The workspaces that it has worked in. */
  roots: string[];
  /** True while it waits for the user. */
  idle: boolean;
  /** Keys of the matches that it has been told of. */
  told: string[];
  /** Keys of the matches that are someone else's. */
  others: string[];
}

export const FROM_THE_START: Watch = { since: 0, roots: [], idle: true, told: [], others: [] };

/** A subagent answers for what changes while it runs, and nobody for what the user changes while the agent is idle. */
export function advanceWatch(watch: Watch, event: Event, { root, reads, writes }: Call, now: number): Watch {
  const onlyReads = reads.length > 0 && writes.length === 0;
  const roots = onlyReads || watch.roots.includes(root) ? watch.roots : [...watch.roots, root];
  if (event.type === "start") return { ...watch, roots };
  const setsToWork = event.type === "subagent-start" || (event.type === "prompt" && event.text !== "");
  return { ...watch, roots, idle: false, since: setsToWork && watch.idle ? now - SETTLING_MS : watch.since };
}
