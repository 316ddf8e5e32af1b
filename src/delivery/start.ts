// Only starts run git and look at sources, so hooks load this module on demand.

import { readMeta } from "../memory/index/meta.ts";
import type { Memory } from "../memory/index/schema.ts";
import { movedFault, movedSources } from "../memory/index/sources.ts";
import type { Database } from "../workspace/database.ts";
import { type Fault, toFault } from "../workspace/error.ts";
import { workTreeStatus } from "../workspace/git.ts";
import { LEMBRA_DIR } from "../workspace/root.ts";
import { isDamaged } from "../workspace/sqlite-errors.ts";
import { alreadyLoaded } from "./already-loaded.ts";
import { hasBaseline, takeBaseline } from "./baseline.ts";
import type { Event } from "./event.ts";

const LEARNING_TIME_MS = 200;

/** The source files that differ from what was imported. The importers are above this floor, so the door hands it in. */
export type FindMoved = (memory: Memory) => Promise<string[]>;

export interface Start {
  moved: string[];
  loaded: Record<string, string>;
  faults: Fault[];
}

/** Sets git going on the session's baseline. Call the result, once the index is fresh, for the rest of a start's work. */
export function beginStart(
  memory: Memory,
  baselines: Database,
  event: Event,
  findMoved: FindMoved,
): () => Promise<Start> {
  const pending = hasBaseline(baselines, event.session) ? undefined : workTreeStatus(memory.root);
  const finish = async (): Promise<Start> => {
    const moved = await movedSources(memory, findMoved);
    const loaded = alreadyLoaded(memory, event, moved);
    const status = await pending;
    if (status) takeBaseline(baselines, memory.root, event.session, status);
    if (status?.head !== undefined && status.head !== readMeta(memory.index, "learned")) {
      (await import("../memory/history/history.ts")).learnHistory(memory, Date.now() + LEARNING_TIME_MS);
    }
    return { moved, loaded, faults: moved.map(movedFault) };
  };
  // None of this is worth the rules that the start is there to deliver.
  return () =>
    finish().catch((error: unknown) => {
      if (isDamaged(error)) throw error;
      return { moved: [], loaded: {}, faults: [toFault(LEMBRA_DIR, error)] };
    });
}
