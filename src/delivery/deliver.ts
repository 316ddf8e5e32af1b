import { existsSync } from "node:fs";
import { join } from "node:path";
import { foldersAreIndexed, scanIsIndexed, scanMemory } from "../memory/index/freshness.ts";
import { treeIsCurrent, treeOf } from "../memory/index/known-tree.ts";
import { itemFaults } from "../memory/index/queries.ts";
import { INDEX, type Memory } from "../memory/index/schema.ts";
import { type Config, readConfig } from "../workspace/config.ts";
import type { Database } from "../workspace/database.ts";
import { type Databases, withDatabases } from "../workspace/databases.ts";
import type { Fault } from "../workspace/error.ts";
import { findRoot, MEMORY_DIR, pathInside, prefixFrom, realPath } from "../workspace/root.ts";
import { plural } from "../workspace/text.ts";
import { type Seat, squadAt } from "../workspace/tree.ts";
import { type Call, locateCalls, writtenPaths } from "./call.ts";
import { questionFor } from "./consent.ts";
import { converse, type Turn, willForget } from "./converse.ts";
import type { Answer, Event } from "./event.ts";
import { judgeCall } from "./objections.ts";
import { seatAtHook } from "./seat.ts";
import { loadSession, recordEdits, SESSIONS } from "./sessions.ts";
import { noteSighting } from "./sightings.ts";
import type { FindMoved } from "./start.ts";

const LOCK_PATIENCE_MS = 2000;
/** Well inside the timeout that the installers give a hook. */
const INDEXING_TIME_MS = 15_000;

/** What lembra has to say to an event. */
export async function deliver(event: Event, findMoved: FindMoved): Promise<Answer> {
  const [main, ...others] = await locateCalls(event);
  if (!main) return {};
  // One answer has room for one workspace's items, so the others speak only to stop the call.
  for (const call of others) {
    const answer = await answerCall(event, call, findMoved, true);
    if (answer.hold || answer.question) return answer;
  }
  return answerCall(event, main, findMoved, false);
}

function answerCall(event: Event, call: Call, findMoved: FindMoved, onlyToStop: boolean): Promise<Answer> {
  const { root } = call;
  const { config, faults: configFaults } = readConfig(root);
  // Items come from the file's own root, but a session has one ledger, even when it works across worktrees.
  const sessionRoot = findRoot(event.home);
  // A session that began outside any workspace sends its ends of reply where this ledger does not see them.
  const endsReplies = event.endsReplies && sessionRoot !== undefined;

  return withDatabases({ patience: LOCK_PATIENCE_MS, fallBackToMemory: true }, async (databases) => {
    const memory = { root, index: databases.open(root, INDEX) };
    const { index } = memory;
    const sessions = databases.open(sessionRoot ?? root, SESSIONS);
    // What is known of files by their paths stays with the worktree that has them.
    const ofWorktree = (): Database => databases.open(root, SESSIONS);

    const finishStart =
      "loaded" in event && (await import("./start.ts")).beginStart(memory, ofWorktree(), event, findMoved);
    const indexFaults = await freshen(memory, config, event, call);
    const tree = treeOf(index);
    const home = (): string | undefined =>
      squadAt(tree, pathInside(sessionRoot ?? root, realPath(event.home)) ?? "");
    const seat: Seat =
      tree.squads.length > 0 ? seatAtHook(sessions, ofWorktree(), tree, event.session, home) : { tree };
    if (event.type === "stop") {
      const faults = [...unusableFault(databases, event), ...indexFaults];
      return (await import("./stop.ts")).answerStop(databases, sessions, root, event, seat, faults);
    }

    const { moved = [], loaded = {}, faults: startFaults = [] } = finishStart ? await finishStart() : {};
    noteSighting(sessions, event, call);
    const squads = isOpening(event, seat, sessions)
      ? (await import("../squads/briefing.ts")).squadsAtStart(memory, seat)
      : undefined;
    const broken = itemFaults(index, true);
    const { objections, faults: unchecked } = judgeCall(index, seat, call, event.cwd);
    const turn: Turn = {
      index,
      call,
      seat,
      squads: squads?.text,
      objections,
      recalled: await recallFor(event, memory, sessions, seat),
      question: event.type === "edited" ? undefined : questionFor(index, seat.tree, call),
      amiss: { broken: [...new Set(broken.map(({ file }) => file))], moved },
      loaded,
      onlyToStop,
      needsNpx: !event.findsLembra && existsSync(join(root, "node_modules/.bin/lembra")),
      // A hold that cannot be recorded would be repeated for ever.
      mayHold: config.beforeEdit === "hold" && !databases.unusable,
      worktree: prefixFrom(sessionRoot ?? root, root),
      faults: [
        unusableFault(databases, event),
        unchecked,
        indexFaults,
        configFaults,
        broken,
        startFaults,
        squads?.faults ?? [],
      ].flat(),
    };
    const answer = converse(sessions, { ...event, endsReplies }, turn);
    const edited = editedBy(event, call, answer);
    if (edited.length > 0) recordEdits(ofWorktree(), event.session, edited);
    return answer;
  });
}

/** Whether the answer may tell of the squads. A subagent of the orchestrator has no use for the teams' statuses. */
function isOpening(event: Event, { tree, open }: Seat, sessions: Database): boolean {
  const isDelegation = event.type === "delegate";
  if (tree.squads.length === 0 || (open === undefined && (event.agent !== "" || isDelegation))) return false;
  if (isDelegation) return event.takesOver === true;
  if ("loaded" in event) return true;
  const { ledger } = loadSession(sessions, event);
  return ledger.owesOpening || willForget(event, ledger);
}

async function recallFor(
  event: Event,
  memory: Memory,
  sessions: Database,
  seat: Seat,
): Promise<Turn["recalled"]> {
  if (!("text" in event)) return undefined;
  const { touched } = loadSession(sessions, event).session;
  return (await import("./prompt.ts")).recall(memory, event.cwd, event.text, {
    now: Date.now(),
    touched,
    open: seat.open,
  });
}

/** No event follows a shell's write, so it counts once it is let through. A log or other unseen output is no edit. */
function editedBy({ type }: Event, call: Call, { hold }: Answer): string[] {
  if (type === "edited") return writtenPaths(call);
  return type === "shell" && !hold
    ? call.writes.filter(({ steps }) => steps.length > 0).map(({ path }) => path)
    : [];
}

/** Tool calls come often and check only the folders. The rarer moments check every file. */
async function freshen(memory: Memory, config: Config, event: Event, call: Call): Promise<Fault[]> {
  const editedMemory =
    event.type === "edited" &&
    writtenPaths(call).some((path) => /\/memory\/|\/(?:CLAUDE|AGENTS)\.md$/.test(path));
  const thorough = event.type === "start" || event.type === "prompt" || editedMemory;
  if (!treeIsCurrent(memory, config, thorough))
    (await import("../memory/index/indexer.ts")).updateTree(memory, config);
  if (!thorough && foldersAreIndexed(memory)) return [];
  const scan = scanMemory(memory);
  if (scanIsIndexed(memory, scan)) return [];
  const { updateIndex } = await import("../memory/index/indexer.ts");
  const left = updateIndex(memory, scan, Date.now() + INDEXING_TIME_MS);
  if (left === 0) return [];
  const hint = "The next hooks go on with it; `lembra doctor` finishes it now.";
  return [{ file: MEMORY_DIR, message: `The index still lacks ${plural(left, "file")}.`, hint }];
}

/** With no record of what the user has heard, this repeats, so the events that follow a tool leave it out. */
function unusableFault({ unusable }: Databases, { type }: Event): Fault[] {
  if (!unusable || type === "edited" || type === "reply-end") return [];
  return [
    { ...unusable, hint: `Until it can be written, items may repeat and no edit is held. ${unusable.hint}` },
  ];
}
