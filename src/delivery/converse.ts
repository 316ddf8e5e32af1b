import { itemsAt } from "../memory/index/queries.ts";
import type { Database } from "../workspace/database.ts";
import type { Fault } from "../workspace/error.ts";
import { fingerprint } from "../workspace/text.ts";
import { type Call, writtenPaths } from "./call.ts";
import type { Answer, Event } from "./event.ts";
import { addHandoff, takeHandoff } from "./handoff.ts";
import { emptyLedger, type Ledger, type ReplyEnds } from "./ledger.ts";
import { appendLog, type LogEntry } from "./log.ts";
import { noticeOf } from "./notice.ts";
import type { Objection } from "./objections.ts";
import { occasionOf, type Setting } from "./occasion.ts";
import { planAnswer, type Source } from "./plan.ts";
import { isUnspent, loadSession, pruneSessions, type Session, saveSession } from "./sessions.ts";
import { advanceWatch, FROM_THE_START } from "./watch.ts";
import { consentHold } from "./wording.ts";

const MOST_TOUCHED = 10;

export interface Turn extends Setting {
  /** The path from the session's root to the root of these items: "" unless they are another worktree's. */
  worktree: string;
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
    const own = ledgerFor(event, session, stored);
    const ledger = own.briefed ? own : { ...own, seen: { ...own.seen, ...turn.loaded } };
    const objections = turn.objections.filter((one) => isUnspent(session, one));
    const occasion = occasionOf(event, { ...turn, objections }, ledger, replyEndsOf(session, event));
    // A reason that is said again has the answer to itself.
    const echo = event.isMute ? undefined : ledger.echo;
    const plan = planAnswer({ ...occasion, isMute: occasion.isMute || echo !== undefined }, ledger, source);
    const consent = plan.held ? {} : consentFor(session, event, turn.question);
    if (turn.onlyToStop && !plan.held) {
      saveSession(sessions, event, session, stored);
      return consent;
    }
    const notice = noticeOf(session, turn.faults);

    session.warned.push(...objections.filter(({ blocks }) => !blocks).map(({ key }) => key));
    const isAside = event.type === "delegate" && !event.takesOver;
    if (isAside) session.handoffs = addHandoff(session.handoffs, event.role, plan.ledger.seen);
    const text = (!plan.held && echo) || plan.text;
    const next: Ledger = {
      ...plan.ledger,
      briefed: ledger.briefed || ["start", "subagent-start", "delegate"].includes(event.type),
      owesOpening: ledger.owesOpening && !text.endsWith(occasion.closing ?? ""),
      echo: plan.held && event.mayLoseHold ? text : undefined,
    };
    // A call that waits for the user's consent carries nothing else.
    saveSession(sessions, event, session, isAside || consent.hold ? stored : next);
    if (event.type === "start") pruneSessions(sessions);

    const question = consent.question ?? consent.hold;
    if (text === "" && !question) return { notice };
    const paths = turn.recalled?.paths ?? [...writtenPaths(turn.call), ...turn.call.reads];
    appendLog(sessions, event, {
      files: [...new Set(paths)].map((path) => turn.worktree + path),
      outcome: outcomeOf(objections, plan.held, question),
      items: plan.ids,
      waiting: plan.left,
      size: text.length,
    });
    const channel = event.type === "delegate" ? "task" : "context";
    return {
      [plan.held ? "hold" : channel]: text,
      ...consent,
      notice,
    };
  });
}

function replyEndsOf({ sawReplyEnd }: Session, { endsReplies }: Event): ReplyEnds {
  if (sawReplyEnd) return "observed";
  return endsReplies ? "promised" : "unknown";
}

function outcomeOf(objections: Objection[], isHeld: boolean, question?: string): LogEntry["outcome"] {
  if (objections.some(({ blocks }) => blocks)) return "refused";
  if (isHeld) return "held";
  return question ? "asked" : "sent";
}

/** Where the client cannot ask the user, the call is held once, and the agent is told to ask. */
function consentFor(session: Session, { canAsk }: Event, question: string | undefined): Answer {
  if (question === undefined || canAsk) return { question };
  const key = fingerprint(question);
  if (session.warned.includes(key)) return {};
  session.warned.push(key);
  return { hold: consentHold(question) };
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

/** A stretch ends only where the rules can be sent again at once. */
export function willForget({ type, forgetsAfter, isMute }: Event, { calls = 0 }: Ledger): boolean {
  return type === "forget" || (forgetsAfter !== undefined && calls >= forgetsAfter && !isMute);
}

/** The ledger of whoever will read the answer. */
function ledgerFor(event: Event, session: Session, stored: Ledger): Ledger {
  if (event.type === "delegate" || (event.type === "start" && event.forgot)) return emptyLedger();
  if (willForget(event, stored)) return { ...emptyLedger(), briefed: true, owesOpening: true };
  if (event.forgetsAfter && ["prompt", "edited", "read"].includes(event.type) && !event.isMute)
    return { ...stored, calls: (stored.calls ?? 0) + 1 };
  if (event.type !== "subagent-start" || stored.briefed) return stored;
  const { seen, rest } = takeHandoff(session.handoffs, event.role);
  session.handoffs = rest;
  return { ...stored, seen };
}
