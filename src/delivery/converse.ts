import { itemsAt } from "../memory/index/queries.ts";
import type { Database } from "../workspace/database.ts";
import { describeFault, type Fault } from "../workspace/error.ts";
import { fingerprint, plural, shorten } from "../workspace/text.ts";
import type { Answer, Event } from "./event.ts";
import { addHandoff, takeHandoff } from "./handoff.ts";
import { emptyLedger, type Ledger } from "./ledger.ts";
import { occasionOf, type Setting } from "./occasion.ts";
import { planAnswer, type Source } from "./plan.ts";
import { appendLog, loadSession, pruneSessions, type Session, saveSession } from "./sessions.ts";

const MOST_FAULTS_SHOWN = 3;

export interface Turn extends Setting {
  /** The path from the session's root to the root of these items: "" unless they are another worktree's. */
  worktree: string;
  faults: Fault[];
}

/** Answers an event and records the answer, under one lock, so that hooks which run together send an item once. */
export function converse(sessions: Database, event: Event, turn: Turn): Answer {
  const source: Source = {
    load: ({ path }) => itemsAt(turn.index, [path])[0],
    keyOf: ({ path }) => turn.worktree + path,
  };
  return sessions.write(() => {
    const { session, ledger: stored } = loadSession(sessions, event);
    session.sawReplyEnd ||= event.type === "reply-end";
    const replyEnds = session.sawReplyEnd ? "observed" : event.endsReplies ? "promised" : "unknown";
    const ledger = ledgerFor(event, session, stored);
    const plan = planAnswer(occasionOf(event, turn, ledger, replyEnds), ledger, source);
    const notice = noticeOf(session, turn.faults);

    if (event.type === "delegate")
      session.handoffs = addHandoff(session.handoffs, event.role, plan.ledger.seen);
    const briefed = ledger.briefed || event.type === "start" || event.type === "subagent-start";
    saveSession(sessions, event, session, event.type === "delegate" ? stored : { ...plan.ledger, briefed });
    if (event.type === "start") pruneSessions(sessions);
    if (plan.text === "") return { notice };

    appendLog(sessions, {
      client: event.client,
      session: event.session,
      agent: event.agent || null,
      event: event.type,
      files: (turn.recalled?.paths ?? turn.paths).map((path) => turn.worktree + path),
      held: plan.held,
      items: plan.ids,
      waiting: plan.left,
      size: plan.text.length,
    });
    return { [plan.held ? "hold" : event.type === "delegate" ? "task" : "context"]: plan.text, notice };
  });
}

/** The ledger of whoever will read the answer. */
function ledgerFor(event: Event, session: Session, stored: Ledger): Ledger {
  if (event.type === "delegate" || (event.type === "start" && event.forgot)) return emptyLedger();
  if (event.type !== "subagent-start" || stored.briefed) return stored;
  const { seen, rest } = takeHandoff(session.handoffs, event.role);
  session.handoffs = rest;
  return { ...stored, seen };
}

/** The user hears of each fault once a session. */
function noticeOf(session: Session, faults: Fault[]): string | undefined {
  const told = new Set(session.told);
  const news = faults.map(describeFault).filter((text) => !told.has(fingerprint(text)));
  if (news.length === 0) return undefined;
  session.told = [...told, ...news.map(fingerprint)];
  const lines = news.slice(0, MOST_FAULTS_SHOWN).map((text) => `lembra: ${shorten(text, 600)}`);
  const more = news.length - lines.length;
  return [...lines, ...(more > 0 ? [`\`lembra doctor\` lists ${plural(more, "more fault")}.`] : [])].join(
    "\n",
  );
}
