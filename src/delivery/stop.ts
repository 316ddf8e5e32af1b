// Only stops compare the whole work tree, so hooks load this module on demand.
import { scan } from "../guard/scan.ts";
import { between, onDisk } from "../guard/versions.ts";
import { refsOf } from "../memory/index/coverage.ts";
import { guardsOfFiles } from "../memory/index/guards.ts";
import { itemsAt } from "../memory/index/queries.ts";
import type { Memory } from "../memory/index/schema.ts";
import type { Database } from "../workspace/database.ts";
import { fingerprint } from "../workspace/text.ts";
import { changedAfter, sinceBaseline } from "./baseline.ts";
import { byPriority, pack } from "./budget.ts";
import type { Answer, Event } from "./event.ts";
import { noticeOf } from "./notice.ts";
import { type Objection, type Verdict, verdictOf } from "./objections.ts";
import { appendLog, loadSession, type Session, saveSession } from "./sessions.ts";
import { FROM_THE_START, type Watch } from "./watch.ts";
import { leftBehindFault, stopHeading } from "./wording.ts";

type Stop = Event & { type: "stop" };

/** With its line, so that a second match like one that was reported is news. */
const keyOf = ({ key, text }: Objection): string => fingerprint(key + text);

/** The matches that a workspace's files have gained, by any means, since a session began. */
async function judgeWork(
  { root, index }: Memory,
  baselines: Database,
  session: string,
  since: number,
): Promise<Verdict> {
  const guards = guardsOfFiles(index);
  const work = guards.length > 0 ? await sinceBaseline(baselines, root, session, since) : undefined;
  if (!work) return { objections: [], faults: [] };
  const report = scan(guards, work.paths, between(work.before, onDisk(root)));
  return verdictOf(guards, {
    ...report,
    findings: report.findings.filter(({ file, line }) => !work.isOlder(file, line)),
  });
}

/** Sorts what is there now into others' work, what the agent has been told of, and news. A mended match is forgotten. */
function sortOut(
  root: string,
  objections: Objection[],
  watch: Watch,
): Record<"others" | "told" | "news", Objection[]> {
  const sorted: ReturnType<typeof sortOut> = { others: [], told: [], news: [] };
  for (const one of objections) {
    if (watch.told.includes(keyOf(one))) sorted.told.push(one);
    else if (watch.others.includes(keyOf(one)) || !changedAfter(root, one.file ?? "", watch.since))
      sorted.others.push(one);
    else sorted.news.push(one);
  }
  return sorted;
}

/** Gives an agent one more turn for the matches that it has not been told of. */
export async function answerStop(
  sessions: Database,
  baselines: Database,
  memory: Memory,
  event: Stop,
): Promise<Answer> {
  const { root, index } = memory;
  const watchIn = ({ watches }: Session): Watch => watches[event.agent] ?? FROM_THE_START;
  const { objections, faults } = await judgeWork(
    memory,
    baselines,
    event.session,
    watchIn(loadSession(sessions, event).session).since,
  );

  return sessions.write(() => {
    const { session, ledger } = loadSession(sessions, event);
    const standing = objections.filter(({ blocks, key }) => blocks || !session.warned.includes(key));
    const { others, told, news } = sortOut(root, standing, watchIn(session));
    session.watches[event.agent] = {
      ...watchIn(session),
      idle: true,
      others: others.map(keyOf),
      told: [...told, ...news].map(keyOf),
    };
    // It has had its one more turn, so what is left is for the user to know.
    const left = event.again ? [...told, ...news].filter(({ blocks }) => blocks) : [];
    const notice = noticeOf(session, [...faults, ...left.map(leftBehindFault)]);
    saveSession(sessions, event, session, ledger);
    if (event.again || news.length === 0) return { notice };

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
