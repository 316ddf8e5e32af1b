import type { Database } from "../../workspace/database.ts";

interface Replacement {
  from: number;
  to: number;
  id: string;
  live: number;
}

/** Marks each item that a live one replaces. A replacement that is part of a cycle marks nothing. */
export function markReplaced(index: Database): void {
  const replacements = index.all<Replacement>(
    `SELECT new.n "from", old.n "to", new.id, new.live FROM links
     CROSS JOIN items new ON new.n = links.n CROSS JOIN items old ON old.id = links.target COLLATE NOCASE
     WHERE relation = 'replaces' ORDER BY new.path`,
  );
  const replaced = new Map<number, number[]>();
  for (const { from, to } of replacements) replaced.set(from, [...(replaced.get(from) ?? []), to]);

  index.run("UPDATE items SET replacedBy = NULL WHERE replacedBy IS NOT NULL");
  for (const { from, to, id, live } of replacements) {
    if (live && !leadsTo(to, from, (n) => replaced.get(n) ?? [])) {
      index.run("UPDATE items SET replacedBy = ? WHERE n = ?", id, to);
    }
  }
}

export function leadsTo<Node>(start: Node, goal: Node, next: (node: Node) => Node[]): boolean {
  const reached = new Set([start]);
  for (const node of reached) {
    if (node === goal) return true;
    for (const further of next(node)) reached.add(further);
  }
  return false;
}
