import { setTimeout } from "node:timers/promises";
import { type Draft, startDraft } from "../memory/draft.ts";
import { folderIsIndexed, SETTLING_MS } from "../memory/index/freshness.ts";
import { refreshIndex } from "../memory/index/indexer.ts";
import { itemFaults } from "../memory/index/queries.ts";
import { INDEX, type Memory } from "../memory/index/schema.ts";
import { readConfig } from "../workspace/config.ts";
import { type Databases, withDatabases } from "../workspace/databases.ts";
import type { Fault } from "../workspace/error.ts";
import { requireRoot } from "../workspace/root.ts";
import { applyChanges } from "../workspace/write.ts";
import type { Caller } from "./operation.ts";

const LOCK_PATIENCE_MS = 10_000;

export interface Access extends Memory {
  databases: Databases;
}

/** `warnings` names the files that the result may be missing something from. */
export type Warned<Result> = Result & { warnings: Fault[] };

function withMemory<Result>(
  { cwd }: Caller,
  fallBackToMemory: boolean,
  work: (access: Access) => Result | Promise<Result>,
): Promise<Warned<Result>> {
  const root = requireRoot(cwd);
  const { faults } = readConfig(root);
  return withDatabases({ patience: LOCK_PATIENCE_MS, fallBackToMemory }, async (databases) => {
    const access = { root, index: databases.open(root, INDEX), databases };
    refreshIndex(access);
    return { ...(await work(access)), warnings: [...faults, ...itemFaults(access.index, true)] };
  });
}

export function readMemory<Result>(
  caller: Caller,
  work: (access: Access) => Result | Promise<Result>,
): Promise<Warned<Result>> {
  return withMemory(caller, true, work);
}

/** Drafts a change and writes it, all under the index's write lock, so that changes made at once are all kept. */
export async function changeMemory<Result>(
  caller: Caller,
  work: (draft: Draft, access: Access) => Result,
): Promise<Warned<Result>> {
  let written: Result | undefined;
  const result = await withMemory(caller, false, (access) =>
    access.index.write(() => {
      if (!folderIsIndexed(access)) refreshIndex(access);
      // The work runs again if the index turns out to be damaged, and must not write twice.
      if (written !== undefined) return written;
      const draft = startDraft(access);
      const drafted = work(draft, access);
      applyChanges(access.root, draft.changes());
      written = drafted;
      return drafted;
    }),
  );
  // Indexing the change now spares the next hook. If that fails, the change still stands.
  await setTimeout(SETTLING_MS + 2);
  return readMemory(caller, () => result).catch(() => result);
}
