import { keepHeapSmall } from "../../workspace/heap.ts";
import { MEMORY_DIR } from "../../workspace/root.ts";
import { forgetScan, isSettled, rememberScan, type Scan, scanIsIndexed, scanMemory } from "./freshness.ts";
import { storeOverview } from "./overview.ts";
import { markReplaced } from "./replacements.ts";
import { indexFiles } from "./rows.ts";
import type { Memory } from "./schema.ts";
import { storeWatched } from "./sources.ts";

const FILES_PER_COMMIT = 500;

/**
 * Brings the index level with a scan, and returns how many files are left when the deadline comes first.
 * Each batch is committed, so a process that is killed loses one batch and the next one goes on from there.
 */
export function updateIndex(memory: Memory, scan: Scan, deadline = Number.POSITIVE_INFINITY): number {
  const { index } = memory;
  const stale = staleFiles(memory, scan);
  if (stale.length > FILES_PER_COMMIT) keepHeapSmall();
  for (let done = 0; done === 0 || done < stale.length; done += FILES_PER_COMMIT) {
    const isLast = done + FILES_PER_COMMIT >= stale.length;
    const isLate = Date.now() > deadline;
    index.write(() => {
      forgetScan(memory);
      // Another process may have done some of these while we waited for the lock.
      const isDone = ([path, stamp]: [string, string]): boolean =>
        stamp !== "" &&
        index.get("SELECT 1 FROM files WHERE path = ? AND stamp = ?", path, stamp) !== undefined;
      indexFiles(
        memory,
        stale.slice(done, done + FILES_PER_COMMIT).filter((file) => !isDone(file)),
      );
      if (isLast || isLate) {
        markReplaced(index);
        storeOverview(index);
        storeWatched(index);
      }
      if (isLast) rememberScan(memory, scan);
    });
    if (isLate && !isLast) return stale.length - done - FILES_PER_COMMIT;
  }
  return 0;
}

/** Checks every file, and indexes those that changed. */
export function refreshIndex(memory: Memory): void {
  const scan = scanMemory(memory);
  if (!scanIsIndexed(memory, scan)) updateIndex(memory, scan);
}

/** Paths to read again, each with its new stamp. An empty stamp never counts as current. */
function staleFiles({ index }: Memory, { names, stamps, time }: Scan): [string, string][] {
  const row = index.get<{ files: string }>(
    "SELECT json_group_array(json_array(path, stamp)) files FROM files",
  );
  const known = new Map<string, string>(JSON.parse(row?.files ?? "[]"));
  const stale: [string, string][] = [];
  names.forEach((name, at) => {
    const path = `${MEMORY_DIR}/${name}`;
    const changed = stamps[at * 2] ?? time;
    const stamp = isSettled(changed, time) ? `${changed} ${stamps[at * 2 + 1]}` : "";
    if (stamp === "" || known.get(path) !== stamp) stale.push([path, stamp]);
    known.delete(path);
  });
  return [...[...known.keys()].map((path): [string, string] => [path, ""]), ...stale];
}
