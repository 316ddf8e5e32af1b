// The operations that look at many items at once, in few bytes.
import * as z from "zod";
import { treeOf } from "../memory/index/known-tree.ts";
import { type IndexedItem, itemsAt, selectItems } from "../memory/index/queries.ts";
import { hasPatterns, KINDS, reachOf } from "../memory/item.ts";
import { searchPaths } from "../memory/search/search.ts";
import { findSquad } from "../squads/reference.ts";
import type { Database } from "../workspace/database.ts";
import { oneLine } from "../workspace/text.ts";
import { squadName } from "../workspace/tree.ts";
import { readMemory } from "./access.ts";
import { count, oneOf, operation } from "./operation.ts";

const SHELVES = ["live", "proposed", "ended"] as const;
const MOST_FOUND = 1000;
const MOST_NODES = 250;

/** A replaced item has ended, whatever its status says. One with an unknown status waits for a person. */
const SHELF = "iif(ended, 'ended', iif(live, 'live', 'proposed'))";

export type Shelf = (typeof SHELVES)[number];

export interface Summary
  extends Pick<IndexedItem, "id" | "kind" | "title" | "squad" | "replacedBy" | "source"> {
  /** What finds this very item: its id, or its path if another file has that id too. */
  ref: string;
  shelf: Shelf;
  reach: string[];
  /** How its patterns hold, if it has any. */
  enforce?: IndexedItem["enforce"];
  gist: string;
}

export function summaryOf(index: Database, item: IndexedItem): Summary {
  const { id, kind, title, squad, replacedBy, source, path } = item;
  const sql = `SELECT ${SHELF} shelf, (SELECT count(*) FROM items twin WHERE twin.id = ?1 COLLATE NOCASE) twins FROM items WHERE path = ?2`;
  const { shelf = "live", twins = 1 } = index.get<{ shelf: Shelf; twins: number }>(sql, id, path) ?? {};
  const gist = oneLine(item.why.slice(0, 400).replace(/[*`#>]+/g, ""), 160);
  return {
    id,
    kind,
    title,
    squad,
    replacedBy,
    source,
    shelf,
    gist,
    ref: twins > 1 ? path : id,
    reach: reachOf(item),
    enforce: hasPatterns(item) ? item.enforce : undefined,
  };
}

const shelfInput = z.object({
  kind: oneOf(KINDS),
  shelf: oneOf(SHELVES),
  text: z.string().default(""),
  squad: z.string().optional(),
  limit: count,
});

/** One list of items, and how many the same search finds in each of the others. */
export const shelf = operation(shelfInput, (request, caller) =>
  readMemory(caller, ({ root, index }) => {
    const tree = treeOf(index);
    const folder = request.squad === undefined ? null : findSquad(root, tree, root, request.squad);
    const found =
      request.text.trim() === "" ? null : JSON.stringify(searchPaths(index, request.text, MOST_FOUND));
    const from = `${found ? "json_each(?1) found CROSS JOIN items ON items.path = found.value" : "items"}
      LEFT JOIN sources USING (n)
      WHERE iif(?2 = '', squad IS NULL, ?2 IS NULL OR instr(coalesce(squad, file) || '/', ?2 || '/') = 1)`;
    const paths = index.all<{ path: string }>(
      `SELECT items.path FROM ${from} AND kind = ?3 AND ${SHELF} = ?4 ORDER BY ${found ? "found.key" : "created DESC, file, n"} LIMIT ?5`,
      found,
      folder,
      request.kind,
      request.shelf,
      request.limit,
    );
    return {
      items: itemsAt(
        index,
        paths.map(({ path }) => path),
      ).map((item) => summaryOf(index, item)),
      counts: index.all<{ kind: string; shelf: Shelf; count: number }>(
        `SELECT kind, ${SHELF} shelf, count(*) count FROM ${from} GROUP BY 1, 2`,
        found,
        folder,
      ),
      squads: tree.squads.map((squad) => ({ name: squadName(tree, squad), path: squad })),
    };
  }),
);

export interface Edge {
  from: string;
  to: string;
  relation: string;
}

/** The groups of items that links join: that of `around` first, and then the largest, as far as room goes. */
export const graph = operation(
  z.object({ around: z.string().default(""), replacements: z.boolean().default(false) }),
  ({ around, replacements }, caller) =>
    readMemory(caller, ({ index }) => {
      const edges = index.all<Edge>(
        `SELECT DISTINCT one.id "from", other.id "to", relation FROM links JOIN items one USING (n)
       JOIN items other ON other.id = target COLLATE NOCASE WHERE NOT ? OR relation = 'replaces' ORDER BY 1, 2, 3`,
        Number(replacements),
      );
      const groups = groupsOf(edges, around).sort(
        (a, b) => Number(b[0] === around) - Number(a[0] === around) || b.length - a.length,
      );
      let room = MOST_NODES;
      const shown = groups.flatMap((group) => {
        if (group.length > room && room < MOST_NODES) return [];
        const ids = group.slice(0, room);
        room -= ids.length;
        const items = ids.flatMap((id) =>
          selectItems(index, "id = ? COLLATE NOCASE ORDER BY path LIMIT 1", id),
        );
        return {
          items: items.map((item) => summaryOf(index, item)),
          edges: edges.filter(({ from, to }) => ids.includes(from) && ids.includes(to)),
        };
      });
      return { groups: shown, left: groups.flat().length - (MOST_NODES - room) };
    }),
);

/** Each group begins with the item that it was reached from, and goes outwards. */
function groupsOf(edges: Edge[], first: string): string[][] {
  const neighbours = new Map<string, string[]>();
  for (const { from, to } of edges) {
    for (const [one, other] of [
      [from, to],
      [to, from],
    ] as const)
      if (!neighbours.get(one)?.push(other)) neighbours.set(one, [other]);
  }
  return [first, ...neighbours.keys()].flatMap((start) => {
    if (!neighbours.has(start)) return [];
    const group = new Set([start]);
    for (const id of group) {
      for (const other of neighbours.get(id) ?? []) group.add(other);
      neighbours.delete(id);
    }
    return [[...group]];
  });
}
