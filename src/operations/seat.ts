// The squad that the caller's session has open.
import { agentSessionOf } from "../clients/translators.ts";
import { leaveSeat, seatOf, takeSeat } from "../delivery/seat.ts";
import { SESSIONS } from "../delivery/sessions.ts";
import { treeOf } from "../memory/index/known-tree.ts";
import type { Seat } from "../workspace/tree.ts";
import type { Access } from "./access.ts";
import type { Caller } from "./operation.ts";

export function callersSeat({ root, index, databases }: Access, { env }: Caller): Seat {
  const [tree, session] = [treeOf(index), agentSessionOf(env)];
  return session ? seatOf(databases.open(root, SESSIONS), tree, session) : { tree };
}

/** Opens a squad for the caller's session. False where there is no session to remember it. */
export function seatCaller({ root, databases }: Access, { env }: Caller, squad: string): boolean {
  const session = agentSessionOf(env);
  if (session) takeSeat(databases.open(root, SESSIONS), session, "opened", squad);
  return Boolean(session) && !databases.unusable;
}

export function unseatCaller({ root, databases }: Access, { env }: Caller, squad: string): void {
  const session = agentSessionOf(env);
  if (session) leaveSeat(databases.open(root, SESSIONS), session, squad);
}
