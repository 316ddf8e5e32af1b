// The caller's session, and the squad that it has open.
import { agentSessionOf } from "../clients/translators.ts";
import { leaveSeat, seatOf, takeSeat } from "../delivery/seat.ts";
import { SESSIONS } from "../delivery/sessions.ts";
import { lastCaller } from "../delivery/sightings.ts";
import { treeOf } from "../memory/index/known-tree.ts";
import type { Seat } from "../workspace/tree.ts";
import type { Access } from "./access.ts";
import type { Caller } from "./operation.ts";

/** Nothing for a person, or for an agent whose hooks do not run. */
export function callersSession({ root, databases }: Access, { env }: Caller): string | undefined {
  const session = agentSessionOf(env);
  return session === "" ? lastCaller(databases.open(root, SESSIONS)) : session;
}

export function callersSeat(access: Access, caller: Caller): Seat {
  const [tree, session] = [treeOf(access.index), callersSession(access, caller)];
  return session ? seatOf(access.databases.open(access.root, SESSIONS), tree, session) : { tree };
}

/** Opens a squad for the caller's session. False where there is no session to remember it. */
export function seatCaller(access: Access, caller: Caller, squad: string): boolean {
  const session = callersSession(access, caller);
  if (session) takeSeat(access.databases.open(access.root, SESSIONS), session, "opened", squad);
  return Boolean(session) && !access.databases.unusable;
}

export function unseatCaller(access: Access, caller: Caller, squad: string): void {
  const session = callersSession(access, caller);
  if (session) leaveSeat(access.databases.open(access.root, SESSIONS), session, squad);
}
