// Which squad a session has open: the one that it opened last, or else the one in whose folder it started.
import type { Database } from "../workspace/database.ts";
import type { Seat, Tree } from "../workspace/tree.ts";

type Row = Record<"opened" | "home", string | null>;

function rowOf(sessions: Database, session: string): Row | undefined {
  return sessions.get<Row>("SELECT opened, home FROM seats WHERE session = ?", session);
}

function seatIn(tree: Tree, row: Row | undefined): Seat {
  // A squad may have been archived since.
  return {
    tree,
    open: [row?.opened, row?.home].find((squad) => tree.squads.includes(squad ?? "")) ?? undefined,
  };
}

export function seatOf(sessions: Database, tree: Tree, session: string): Seat {
  return seatIn(tree, rowOf(sessions, session));
}

export function takeSeat(sessions: Database, session: string, how: keyof Row, squad: string | null): void {
  const sql = `INSERT INTO seats (session, time, ${how}) VALUES (?1, ?2, ?3)
    ON CONFLICT DO UPDATE SET time = ?2, ${how} = ?3`;
  sessions.write(() => sessions.run(sql, session, Date.now(), squad));
}

export function leaveSeat(sessions: Database, session: string, squad: string): void {
  const sql = `UPDATE seats SET opened = nullif(opened, ?2), home = nullif(home, ?2), closed = ?2
    WHERE session = ?1 AND ?2 IN (opened, home)`;
  sessions.write(() => sessions.run(sql, session, squad));
}

/** The squad that was closed since the last stop, whose rules still judge the work that was done in it. */
export function closedSquad(sessions: Database, session: string): string | undefined {
  return (
    sessions.get<{ closed: string | null }>("SELECT closed FROM seats WHERE session = ?", session)?.closed ??
    undefined
  );
}

export function forgetClosed(sessions: Database, session: string): void {
  sessions.run("UPDATE seats SET closed = NULL WHERE session = ?", session);
}

/**
 * The seat at a hook. A session's first hook settles its `home`. Commands know only the worktree that they run in,
 * so another worktree is told which squad the session has open.
 */
export function seatAtHook(
  sessions: Database,
  ofWorktree: Database,
  tree: Tree,
  session: string,
  home: () => string | undefined,
): Seat {
  const row = rowOf(sessions, session);
  if (!row) takeSeat(sessions, session, "home", home() ?? null);
  const seat = seatIn(tree, row ?? rowOf(sessions, session));
  if (ofWorktree === sessions) return seat;
  if ((rowOf(ofWorktree, session)?.home ?? undefined) !== seat.open)
    takeSeat(ofWorktree, session, "home", seat.open ?? null);
  return seatOf(ofWorktree, tree, session);
}
