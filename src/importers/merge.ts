import type { Incoming, Reading } from "./types.ts";

/**
 * Makes one rule of those with the same text, with the scopes of all. The first that `isKnown` keeps it, so that a
 * new copy does not take the place of an item that people have already reviewed.
 */
export function mergeDuplicates({ items, skipped }: Reading, isKnown: (source: string) => boolean): Reading {
  const groups = new Map<string, Incoming[]>();
  for (const item of items) {
    // The last heading alone, since each tool's copy has a title of its own.
    const text = `${item.title.split(": ").at(-1)}\n${item.why}\n${item.except}`.replace(/\s+/g, " ");
    const key = item.kind === "rule" ? text : item.source;
    groups.set(key, [...(groups.get(key) ?? []), item]);
  }
  const merged: Reading = { items: [], skipped: [...skipped] };
  for (const group of groups.values()) {
    const keeper = group.find(({ source }) => isKnown(source)) ?? (group[0] as Incoming);
    const isGlobal = group.some(({ files }) => files.length === 0);
    merged.items.push({
      ...keeper,
      files: isGlobal ? [] : [...new Set(group.flatMap(({ files }) => files))],
    });
    for (const { source } of group.filter((item) => item !== keeper)) {
      merged.skipped.push({ source, reason: "duplicate", detail: keeper.source });
    }
  }
  return merged;
}
