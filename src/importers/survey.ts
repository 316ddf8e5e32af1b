// Session starts load this module on demand, and only after a source has changed.
import { idFor } from "../memory/file/naming.ts";
import { fileOf } from "../memory/imported.ts";
import { itemsWithId } from "../memory/index/queries.ts";
import type { Memory } from "../memory/index/schema.ts";
import { importedItems } from "../memory/index/sources.ts";
import type { Database } from "../workspace/database.ts";
import { keepHeapSmall } from "../workspace/heap.ts";
import { mergeDuplicates } from "./merge.ts";
import { findSources, type Progress, readSources } from "./read-sources.ts";
import { planSync, type Step } from "./sync.ts";
import type { Reading, Skipped } from "./types.ts";

/** Reads every source: those that git knows, those that were imported before, and the `named` ones. */
export function readAll({ root, index }: Memory, named: string[] = [], progress?: Progress): Reading {
  keepHeapSmall();
  const before = importedItems(index).map(({ source = "", imported }) => imported?.via ?? fileOf(source));
  const wanted = [...new Set([...named, ...before])];
  return readSources(root, findSources(root, wanted), wanted, progress);
}

/** The steps for the sources that are chosen. The others still count, as what a text may be a duplicate of. */
export function planImport(
  index: Database,
  reading: Reading,
  isChosen: (source: string, via?: string) => boolean = () => true,
): { steps: Step[]; skipped: Skipped[] } {
  const known = importedItems(index);
  const ids = new Map(known.map(({ source, id }) => [source, id]));
  const current = new Set(
    known.filter(({ imported }) => imported?.status !== "obsolete").map(({ source }) => source),
  );
  const merged = mergeDuplicates(
    {
      ...reading,
      items: reading.items.filter(({ source, via }) => ids.has(source) || isChosen(source, via)),
    },
    (source) => current.has(source),
  );
  const taken = new Set(ids.values());
  const idOf = (source: string): string => {
    const id =
      ids.get(source) ?? idFor(source, (other) => taken.has(other) || itemsWithId(index, other).length > 0);
    ids.set(source, id);
    taken.add(id);
    return id;
  };
  const viaOf = (step: Step): string | undefined =>
    (step.revision.imported ?? ("item" in step ? step.item.imported : undefined))?.via;
  return {
    steps: planSync(merged, known, idOf).filter((step) => isChosen(step.source, viaOf(step))),
    skipped: merged.skipped,
  };
}

/** The files that have moved on since they were imported, and new ones in their folders. */
export function staleSources(memory: Memory, reading = readAll(memory)): string[] {
  const folderOf = (source: string): string => fileOf(source).replace(/[^/]*$/, "");
  const { steps } = planImport(memory.index, reading);
  const known = steps.filter(({ action }) => action !== "create").map(({ source }) => source);
  const [files, folders] = [new Set(known.map(fileOf)), new Set(known.map(folderOf))];
  const isFollowed = (source: string): boolean =>
    files.has(fileOf(source)) || (folderOf(source) !== "" && folders.has(folderOf(source)));
  return [
    ...new Set(
      steps
        .filter(({ action, source }) => action !== "keep" && isFollowed(source))
        .map(({ source }) => fileOf(source)),
    ),
  ].sort();
}
