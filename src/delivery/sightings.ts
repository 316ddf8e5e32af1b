// When each client's hooks were last seen to run here, and which session last called lembra.
import type { Database } from "../workspace/database.ts";
import type { Call } from "./call.ts";
import type { Event } from "./event.ts";

/** A user may take this long to approve the command. */
const CALLER_MS = 10 * 60 * 1000;
const CALLER = "(caller)";

export function noteSighting(
  sessions: Database,
  { client, session, type }: Event,
  { lembraCalls }: Call,
): void {
  const note = (name: string): unknown =>
    sessions.write(() => sessions.run("REPLACE INTO sightings VALUES (?, ?, ?)", name, Date.now(), session));
  if (type === "start") note(client);
  if (lembraCalls.length > 0) note(CALLER);
}

export function lastSighting(sessions: Database, client: string): number | undefined {
  return sessions.get<{ time: number }>("SELECT time FROM sightings WHERE name = ?", client)?.time;
}

/** For a client that does not tell its shell the session: a hook saw the command just before it ran. */
export function lastCaller(sessions: Database): string | undefined {
  const sql = "SELECT session FROM sightings WHERE name = ? AND time > ?";
  return sessions.get<{ session: string }>(sql, CALLER, Date.now() - CALLER_MS)?.session;
}
