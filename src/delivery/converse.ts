import { itemsAt } from "../memory/index/queries.ts";
import type { Database } from "../workspace/database.ts";
import type { Fault } from "../workspace/error.ts";
import { type Call, writtenPaths } from "./call.ts";
import type { Answer, Event } from "./event.ts";
import { addHandoff, takeHandoff } from "./handoff.ts";
import { emptyLedger, type Ledger } from "./ledger.ts";
import { appendLog } from "./log.ts";
import { noticeOf } from "./notice.ts";
import { occasionOf, type Setting } from "./occasion.ts";
import { planAnswer, type Source } from "./plan.ts";
import { isUnspent, loadSession, pruneSessions, type Session, saveSession } from "./sessions.ts";
import { advanceWatch, FROM_THE_START } from "./watch.ts";

const MOST_TOUCHED = 10;

export interface Turn extends Setting {
  /** The path from the session's root to the root of these items: "" unless they are another worktree's. */
  worktree: string;
  /** For the user, unless the call is held anyway. */
  question?: string;
  /** Ledger entries for what the agent read by itself at its start. */
  loaded: Record<string, string>;
  /** Send no item unless the call is held. */
  onlyToStop: boolean;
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
    advanceSession(session, event, turn.call);
    const replyEnds = session.sawReplyEnd ? "observed" : event.endsReplies ? "promised" : "unknown";
    const own = ledgerFor(event, session, stored);
    const ledger = own.briefed ? own : { ...own, seen: { ...own.seen, ...turn.loaded } };
    const objections = turn.objections.filter((one) => isUnspent(session, one));
    const plan = planAnswer(occasionOf(event, { ...turn, objections }, ledger, replyEnds), ledger, source);
    if (turn.onlyToStop && !plan.held) {
      saveSession(sessions, event, session, stored);
      return { question: turn.question };
    }
    const notice = noticeOf(session, turn.faults);

    session.warned.push(...objections.filter(({ blocks }) => !blocks).map(({ key }) => key));
    if (event.type === "delegate")
      session.handoffs = addHandoff(session.handoffs, event.role, plan.ledger.seen);
    const briefed = ledger.briefed || event.type === "start" || event.type === "subagent-start";
    saveSession(sessions, event, session, event.type === "delegate" ? stored : { ...plan.ledger, briefed });
    if (event.type === "start") pruneSessions(sessions);

    const question = plan.held ? undefined : turn.question;
    if (plan.text === "" && !question) return { notice };
    const paths = turn.recalled?.paths ?? [...writtenPaths(turn.call), ...turn.call.reads];
    const isRefused = objections.some(({ blocks }) => blocks);
    appendLog(sessions, event, {
      files: [...new Set(paths)].map((path) => turn.worktree + path),
      outcome: isRefused ? "refused" : plan.held ? "held" : question ? "asked" : "sent",
      items: plan.ids,
      waiting: plan.left,
      size: plan.text.length,
    });
    return {
      [plan.held ? "hold" : event.type === "delegate" ? "task" : "context"]: plan.text,
      question,
      notice,
    };
  });
}

function advanceSession(session: Session, event: Event, call: Call): void {
  session.touched = [...new Set([...writtenPaths(call), ...call.reads, ...session.touched])].slice(
    0,
    MOST_TOUCHED,
  );
  session.sawReplyEnd ||= event.type === "reply-end";
  session.watches[event.agent] = advanceWatch(
    session.watches[event.agent] ?? FROM_THE_START,
    event,
    call,
    Date.now(),
  );
  // A task that the user refused never starts its subagent, and must not be credited to a later one.
  if (event.type === "prompt" && event.text !== "") session.handoffs = {};
}

/** The ledger of whoever will read the answer. */
function ledgerFor(event: Event, session: Session, stored: Ledger): Ledger {
  if (event.type === "delegate" || (event.type === "start" && event.forgot)) return emptyLedger();
  if (event.type !== "subagent-start" || stored.briefed) return stored;
  const { seen, rest } = takeHandoff(session.handoffs, event.role);
  session.handoffs = rest;
  return { ...stored, seen };
}
