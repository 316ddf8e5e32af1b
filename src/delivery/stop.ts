// Only starts and stops run git, so hooks load this module on demand.
import { scan } from "../guard/scan.ts";
import { between, onDisk } from "../guard/versions.ts";
import { refsOf } from "../memory/index/coverage.ts";
import { guardsOfFiles } from "../memory/index/guards.ts";
import { itemsAt } from "../memory/index/queries.ts";
import type { Memory } from "../memory/index/schema.ts";
import type { Database } from "../workspace/database.ts";
import { statusOf } from "../workspace/git.ts";
import { fingerprint } from "../workspace/text.ts";
import { changedAfter, hasBaseline, sinceBaseline, takeBaseline } from "./baseline.ts";
import { byPriority, pack } from "./budget.ts";
import type { Answer, Event } from "./event.ts";
import { noticeOf } from "./notice.ts";
import { type Objection, type Verdict, verdictOf } from "./objections.ts";
import { appendLog, loadSession, saveSession } from "./sessions.ts";
import { FROM_THE_START } from "./watch.ts";
import { leftBehindFault, stopHeading } from "./wording.ts";

/** Starts git on a session's baseline, unless it has one. Call the result to wait for it and store it. */
export function startBaseline(baselines: Database, root: string, session: string): () => Promise<void> {
  const pending = hasBaseline(baselines, session) ? undefined : statusOf(root);
  return async () => {
    const status = await pending;
    if (status) takeBaseline(baselines, root, session, status);
  };
}

/** The matches that a workspace's files have gained, by any means, since a session began. */
export async function judgeWork(
  { root, index }: Memory,
  baselines: Database,
  session: string,
): Promise<Verdict> {
  const guards = guardsOfFiles(index);
  const work = guards.length > 0 ? await sinceBaseline(baselines, root, session) : undefined;
  if (!work) return { objections: [], faults: [] };
  return verdictOf(guards, scan(guards, work.paths, between(work.before, onDisk(root))));
}

/** Gives an agent one more turn for the matches that it has not been told of. */
export function answerStop(
  sessions: Database,
  { root, index }: Memory,
  event: Event & { type: "stop" },
  { objections, faults }: Verdict,
): Answer {
  return sessions.write(() => {
    const { session, ledger } = loadSession(sessions, event);
    const watch = session.watches[event.agent] ?? FROM_THE_START;
    // With its line, so that a second match like one that was reported is news.
    const keyOf = ({ key, text }: Objection): string => fingerprint(key + text);
    const isOwn = ({ file = "" }: Objection): boolean => changedAfter(root, file, watch.since);
    const unsettled = objections.filter(
      (one) => !watch.settled.includes(keyOf(one)) && (one.blocks || !session.warned.includes(one.key)),
    );
    const news = event.again ? [] : unsettled.filter(isOwn);
    const settled = [...watch.settled, ...unsettled.filter((one) => !event.again || !isOwn(one)).map(keyOf)];
    session.watches[event.agent] = { ...watch, stopped: true, settled };

    const remaining = event.again ? objections.filter((one) => one.blocks && isOwn(one)) : [];
    const notice = noticeOf(session, [...faults, ...remaining.map(leftBehindFault)]);
    saveSession(sessions, event, session, ledger);
    if (news.length === 0) return { notice };

    const due = refsOf(
      index,
      news.map(({ item }) => item),
    ).sort(byPriority);
    const { text, sent } = pack(
      { heading: stopHeading(news), due, isLast: true },
      ({ path }) => itemsAt(index, [path])[0],
    );
    const files = [...new Set(news.flatMap(({ file }) => file ?? []))];
    appendLog(sessions, event, {
      files,
      outcome: "refused",
      items: sent.map(({ id }) => id),
      waiting: 0,
      size: text.length,
    });
    return { resume: text, notice };
  });
}
