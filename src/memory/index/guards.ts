import type { Database } from "../../workspace/database.ts";
import type { Item } from "../item.ts";
import { anchorsAbove } from "./coverage.ts";

/** As one JSON value, which is several times faster than a row each. */
function select(index: Database, where: string, ...values: string[]): Item[] {
  const sql = `SELECT '[' || group_concat(item) || ']' list FROM items JOIN texts USING (n) WHERE delivered AND ${where}`;
  return JSON.parse(index.get<{ list: string | null }>(sql, ...values)?.list ?? "[]");
}

/** The active items with `forbid` patterns: all of them, or those that may cover any of `paths`. */
export function guardsOfFiles(index: Database, paths?: string[]): Item[] {
  if (!paths) return select(index, "forbidsText");
  const mayCover =
    "EXISTS (SELECT 1 FROM scopes WHERE scopes.n = items.n AND anchor IN (SELECT value FROM json_each(?)))";
  return select(
    index,
    `forbidsText AND (narrowness = 0 OR ${mayCover})`,
    JSON.stringify(paths.flatMap(anchorsAbove)),
  );
}

export function guardsOfCommands(index: Database): Item[] {
  return select(index, "forbidsCommands");
}
