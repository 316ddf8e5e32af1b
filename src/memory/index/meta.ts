// The single values that the index keeps beside its rows.
import type { Database } from "../../workspace/database.ts";

interface Meta {
  /** The memory folder at the last scan: its stamp, its files' names, and their stamps. */
  folder: string;
  names: string;
  stamps: Uint8Array;
  /** The last commit that history was learned from. */
  learned: string;
  /** These three hold JSON. */
  overview: string;
  watched: string;
  moved: string;
}

export function readMeta<Key extends keyof Meta>(index: Database, key: Key): Meta[Key] | undefined {
  return index.get<{ value: Meta[Key] }>("SELECT value FROM meta WHERE key = ?", key)?.value;
}

export function writeMeta<Key extends keyof Meta>(index: Database, key: Key, value: Meta[Key]): void {
  index.run("REPLACE INTO meta VALUES (?, ?)", key, value);
}
