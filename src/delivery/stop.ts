// Only stops compare the whole work tree, so hooks load this module on demand.
import { scan } from "../guard/scan.ts";
import { between, onDisk } from "../guard/versions.ts";
import { refsOf } from "../memory/index/coverage.ts";
import { guardsOfFiles } from "../memory/index/guards.ts";
import { treeOf } from "../memory/index/known-tree.ts";
import { itemsAt } from "../memory/index/queries.ts";
import { INDEX } from "../memory/index/schema.ts";
import type { Database } from "../workspace/database.ts";
import type { Databases } from "../workspace/databases.ts";
import type { Fault } from "../workspace/error.ts";
import { findRoot, LEMBRA_DIR, prefixFrom } from "../workspace/root.ts";
import { fingerprint } from "../workspace/text.ts";
import type { Seat } from "../workspace/tree.ts";
import { changedAfter, sinceBaseline } from "./baseline.ts";
import { byPriority, pack } from "./budget.ts";
import type { Answer, Event } from "./event.ts";
import { appendLog } from "./log.ts";
import { noticeOf } from "./notice.ts";
import { type Objection, verdictOf } from "./objections.ts";
import { closedSquad, forgetClosed } from "./seat.ts";
import { isUnspent, loadSession, SESSIONS, type Session, saveSession } from "./sessions.ts";
import { FROM_THE_START, type Watch } from "./watch.ts";
import { leftBehindFault, NO_BASELINE, stopHeading } from "./wording.ts";

type Stop = Event & { type: "stop" };

interface Found extends Objection {
  /** The index that holds its rule. */
  index: Database;
  /** Whether its file changed while this agent was at work. */
  isRecent: boolean;
}

/** With its line, so that a second match like one that was reported is news. */
const keyOf = ({ key, text }: Objection): string => fingerprint(key + text);

/** The matches that a workspace's files have gained, by any means, since a session began. Paths are from `home`. */
async function judgeWork(
  databases: Databases,
  root: string,
  home: string,
  session: string,
  since: number,
  open: string | undefined,
): Promise<{ found: Found[]; faults: Fault[] }> {
  const index = databases.open(root, INDEX);
  const tree = treeOf(index);
  const guards = guardsOfFiles(index, { tree, open });
  if (guards.length === 0) return { found: [], faults: [] };
  const work = await sinceBaseline(databases.open(root, SESSIONS), root, session, since);
  if (!work) return { found: [], faults: [{ file: LEMBRA_DIR, ...NO_BASELINE }] };

  const report = scan(guards, work.paths, between(work.before, onDisk(root)), tree);
  const findings = report.findings.filter(({ file, line }) => !work.isOlder(file, line));
  const { objections, faults } = verdictOf(guards, { ...report, findings });
  const prefix = prefixFrom(home, root);
  const found = objections.map(({ file = "", ...one }) => ({
    ...one,
    file: prefix + file,
    index,
    isRecent: changedAfter(root, file, since),
  }));
  return { found, faults };
}

/** Sorts what is there now into others' work, what the agent has been told of, and news. A mended match is forgotten. */
function sortOut(found: Found[], watch: Watch): Record<"others" | "told" | "news", Found[]> {
  const sorted: ReturnType<typeof sortOut> = { others: [], told: [], news: [] };
  for (const one of found) {
    if (watch.told.includes(keyOf(one))) sorted.told.push(one);
    else if (watch.others.includes(keyOf(one)) || !one.isRecent) sorted.others.push(one);
    else sorted.news.push(one);
  }
  return sorted;
}

/** Gives an agent one more turn for the matches that it has not been told of, in each workspace where it worked. */
export async function answerStop(
  databases: Databases,
  sessions: Database,
  root: string,
  event: Stop,
  seat: Seat,
  faults: Fault[],
): Promise<Answer> {
  const watchIn = ({ watches }: Session): Watch => watches[event.agent] ?? FROM_THE_START;
  const { roots, since } = watchIn(loadSession(sessions, event).session);
  const open = seat.open ?? closedSquad(sessions, event.session);
  // A worktree may have been removed since.
  const standing = [...new Set([root, ...roots])].filter((one) => findRoot(one) === one);
  const verdicts = await Promise.all(
    standing.map((one) => judgeWork(databases, one, root, event.session, since, open)),
  );

  return sessions.write(() => {
    const { session, ledger } = loadSession(sessions, event);
    const unwarned = verdicts.flatMap(({ found }) => found).filter((one) => isUnspent(session, one));
    const { others, told, news } = sortOut(unwarned, watchIn(session));
    const own = [...told, ...news];
    session.watches[event.agent] = {
      ...watchIn(session),
      idle: true,
      others: others.map(keyOf),
      told: own.map(keyOf),
    };
    // It has had its one more turn, so what is left is for the user to know.
    const left = event.again ? own.filter(({ blocks }) => blocks).map(leftBehindFault) : [];
    const notice = noticeOf(session, [...faults, ...verdicts.flatMap((verdict) => verdict.faults), ...left]);
    if (event.agent === "" && (event.again || news.length === 0)) forgetClosed(sessions, event.session);
    saveSession(sessions, event, session, { ...ledger, echo: undefined });
    // A hold that nothing has followed may have been hidden from the model, which then believes that its edit was made.
    return {
      notice,
      resume: (!event.again && news.length > 0 && tell(sessions, event, news)) || ledger.echo,
    };
  });
}

function tell(sessions: Database, event: Stop, news: Found[]): string {
  const indexOf = new Map(news.map(({ item, index }) => [item, index]));
  const due = Array.from(indexOf, ([item, index]) => refsOf(index, [item]))
    .flat()
    .sort(byPriority);
  const { text, sent } = pack({ heading: stopHeading(news), due, isLast: true }, ({ path }) => {
    const index = indexOf.get(path);
    return index && itemsAt(index, [path])[0];
  });
  const files = [...new Set(news.flatMap(({ file }) => file ?? []))];
  appendLog(sessions, event, {
    files,
    outcome: "refused",
    items: sent.map(({ id }) => id),
    waiting: 0,
    size: text.length,
  });
  return text;
}
