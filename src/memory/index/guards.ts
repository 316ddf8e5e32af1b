import type { Database } from "../../workspace/database.ts";
import { chainOf, type Seat, siblingsOf } from "../../workspace/tree.ts";
import type { Item } from "../item.ts";
import { anchorsAbove } from "./coverage.ts";

/** As one JSON value, which is several times faster than a row each. */
function select(index: Database, where: string, ...values: string[]): Item[] {
  const sql = `SELECT '[' || group_concat(item) || ']' list FROM items JOIN texts USING (n) WHERE delivered AND ${where}`;
  return JSON.parse(index.get<{ list: string | null }>(sql, ...values)?.list ?? "[]");
}

/**
 * The active items with `forbid` patterns: all of them, or those that may cover any of `paths`. Those of an open
 * squad, and of the squads above it, come with the scope that they have then: all but their siblings' folders.
 */
export function guardsOfFiles(index: Database, seat?: Seat, paths?: string[]): Item[] {
  const chain = seat?.open === undefined ? [] : chainOf(seat.tree, seat.open);
  const mayCover = `narrowness = 0 OR (squadWide AND squad IN (SELECT value FROM json_each(?)))
    OR EXISTS (SELECT 1 FROM scopes WHERE scopes.n = items.n AND anchor IN (SELECT value FROM json_each(?)))`;
  const guards = paths
    ? select(
        index,
        `forbidsText AND (${mayCover})`,
        JSON.stringify(chain),
        JSON.stringify(paths.flatMap(anchorsAbove)),
      )
    : select(index, "forbidsText");
  return guards.map((guard) => {
    const { squad = "", files, except } = guard;
    if (!seat || files.length > 0 || !chain.includes(squad)) return guard;
    return { ...guard, files: ["."], except: [...except, ...siblingsOf(seat.tree, squad)] };
  });
}

export function guardsOfCommands(index: Database): Item[] {
  return select(index, "forbidsCommands");
}
