// Which squad a session has open: the one that it opened last, or else the one in whose folder it started.
import type { Database } from "../workspace/database.ts";
import type { Seat, Tree } from "../workspace/tree.ts";

export function seatOf(sessions: Database, tree: Tree, session: string | undefined): Seat {
  if (tree.squads.length === 0 || !session) return { tree };
  const row = sessions.get<{ opened: string | null; home: string | null }>(
    "SELECT opened, home FROM seats WHERE session = ?",
    session,
  );
  // A squad may have been archived since.
  return {
    tree,
    open: [row?.opened, row?.home].find((squad) => tree.squads.includes(squad ?? "")) ?? undefined,
  };
}

export function takeSeat(
  sessions: Database,
  session: string,
  how: "opened" | "home",
  squad: string | null,
): void {
  const sql = `INSERT INTO seats (session, time, ${how}) VALUES (?1, ?2, ?3)
    ON CONFLICT DO UPDATE SET time = ?2, ${how} = ?3`;
  sessions.write(() => sessions.run(sql, session, Date.now(), squad));
}
