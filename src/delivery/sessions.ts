import type { Database, Schema } from "../workspace/database.ts";
import type { Speaker } from "./event.ts";
import type { Handoffs } from "./handoff.ts";
import { emptyLedger, type Ledger } from "./ledger.ts";
import type { Watch } from "./watch.ts";

/** Apart from the index, so that a rebuild neither blocks a ledger nor loses it. */
export const SESSIONS: Schema = {
  file: "sessions.db",
  version: 7,
  tables: `
    CREATE TABLE sessions (session TEXT PRIMARY KEY, time INT NOT NULL, state TEXT NOT NULL);
    CREATE TABLE ledgers (session TEXT, agent TEXT, ledger TEXT NOT NULL, PRIMARY KEY (session, agent));
    CREATE TABLE edits (session TEXT, path TEXT, time INT NOT NULL, PRIMARY KEY (session, path)) WITHOUT ROWID;
    CREATE TABLE baselines (session TEXT PRIMARY KEY, time INT NOT NULL, head TEXT, files TEXT NOT NULL);
    CREATE TABLE copies (hash TEXT PRIMARY KEY, time INT NOT NULL, text TEXT NOT NULL);
    CREATE TABLE seats (session TEXT PRIMARY KEY, time INT NOT NULL, home TEXT, opened TEXT, closed TEXT);
    CREATE TABLE sightings (name TEXT PRIMARY KEY, time INT NOT NULL, session TEXT NOT NULL);
    CREATE TABLE log (n INTEGER PRIMARY KEY, time INT NOT NULL, session TEXT NOT NULL, entry TEXT NOT NULL)`,
};

const KEPT_DAYS = 30;
/** A baseline holds copies of files, so it goes sooner. A session that is resumed takes a new one. */
const KEPT_BASELINE_DAYS = 7;
const KEPT_LOG_ENTRIES = 5000;

/** What the agents of one session share. */
export interface Session {
  sawReplyEnd: boolean;
  /** Fingerprints of the faults that the user has been told of. */
  told: string[];
  handoffs: Handoffs;
  /** Keys of the matches that a `warn` rule has held once. */
  warned: string[];
  /** The files that it read or wrote last, latest first. */
  touched: string[];
  /** By agent. */
  watches: Record<string, Watch | undefined>;
}

/** Whether a match is still to be raised: one that blocks always is, and one that warns only once. */
export function isUnspent({ warned }: Session, { blocks, key }: { blocks: boolean; key: string }): boolean {
  return blocks || !warned.includes(key);
}

export function loadSession(
  sessions: Database,
  { session, agent }: Pick<Speaker, "session" | "agent">,
): { session: Session; ledger: Ledger } {
  const row = sessions.get<{ state: string; ledger: string | null }>(
    `SELECT state, (SELECT ledger FROM ledgers WHERE session = ?1 AND agent = ?2) ledger
     FROM sessions WHERE session = ?1`,
    session,
    agent,
  );
  return {
    session: row
      ? JSON.parse(row.state)
      : { sawReplyEnd: false, told: [], handoffs: {}, warned: [], touched: [], watches: {} },
    ledger: row?.ledger ? JSON.parse(row.ledger) : emptyLedger(),
  };
}

export function saveSession(sessions: Database, speaker: Speaker, session: Session, ledger: Ledger): void {
  sessions.run(
    "REPLACE INTO sessions VALUES (?, ?, ?)",
    speaker.session,
    Date.now(),
    JSON.stringify(session),
  );
  sessions.run(
    "REPLACE INTO ledgers VALUES (?, ?, ?)",
    speaker.session,
    speaker.agent,
    JSON.stringify(ledger),
  );
}

export function recordEdits(sessions: Database, session: string, paths: string[]): void {
  sessions.write(() => {
    for (const path of paths) sessions.run("REPLACE INTO edits VALUES (?, ?, ?)", session, path, Date.now());
  });
}

export function editedPaths(sessions: Database, session: string): string[] {
  const sql = "SELECT path FROM edits WHERE session = ? ORDER BY path";
  return sessions.all<{ path: string }>(sql, session).map(({ path }) => path);
}

export function pruneSessions(sessions: Database): void {
  const daysAgo = (days: number): number => Date.now() - days * 24 * 60 * 60 * 1000;
  const oldest = daysAgo(KEPT_DAYS);
  for (const table of ["baselines", "copies"]) {
    sessions.run(`DELETE FROM ${table} WHERE time < ?`, daysAgo(KEPT_BASELINE_DAYS));
  }
  sessions.run("DELETE FROM ledgers WHERE session IN (SELECT session FROM sessions WHERE time < ?)", oldest);
  for (const table of ["sessions", "edits", "seats", "log"])
    sessions.run(`DELETE FROM ${table} WHERE time < ?`, oldest);
  sessions.run("DELETE FROM log WHERE n <= (SELECT max(n) FROM log) - ?", KEPT_LOG_ENTRIES);
}
