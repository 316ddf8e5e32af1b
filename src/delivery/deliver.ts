import { relative } from "node:path";
import { folderIsIndexed, scanIsIndexed, scanMemory } from "../memory/index/freshness.ts";
import { itemFaults } from "../memory/index/queries.ts";
import { INDEX, type Memory } from "../memory/index/schema.ts";
import { readConfig } from "../workspace/config.ts";
import { type Databases, withDatabases } from "../workspace/databases.ts";
import type { Fault } from "../workspace/error.ts";
import { findRoot, MEMORY_DIR, placesOf } from "../workspace/root.ts";
import { plural } from "../workspace/text.ts";
import { converse } from "./converse.ts";
import type { Answer, Event } from "./event.ts";
import { recordEdits, SESSIONS } from "./sessions.ts";

const LOCK_PATIENCE_MS = 2000;
/** Well inside the timeout that the installers give a hook. */
const INDEXING_TIME_MS = 15_000;

/** What lembra has to say to an event. */
export async function deliver(event: Event): Promise<Answer> {
  const places = "files" in event ? event.files.flatMap(placesOf) : [];
  const root = "files" in event ? places[0]?.root : (findRoot(event.cwd) ?? findRoot(event.home));
  if (root === undefined) return {};
  const paths = places.filter((place) => place.root === root).map(({ path }) => path);
  // Items come from the file's own root, but a session has one ledger, even when it works across worktrees.
  const sessionRoot = findRoot(event.home);
  const { config, faults: configFaults } = readConfig(root);

  return withDatabases({ patience: LOCK_PATIENCE_MS, fallBackToMemory: true }, async (databases) => {
    const memory = { root, index: databases.open(root, INDEX) };
    const indexFaults = await freshen(memory, event, paths);
    const broken = itemFaults(memory.index, true);
    if (event.type === "edited") recordEdits(databases.open(root, SESSIONS), event.session, paths);
    const recalled =
      "text" in event ? (await import("./prompt.ts")).recall(memory, event.cwd, event.text) : undefined;

    // A session that began outside any workspace sends its ends of reply where this ledger does not see them.
    const speaker = { endsReplies: event.endsReplies && sessionRoot !== undefined };
    return converse(
      databases.open(sessionRoot ?? root, SESSIONS),
      { ...event, ...speaker },
      {
        index: memory.index,
        paths,
        recalled,
        brokenFiles: [...new Set(broken.map(({ file }) => file))],
        // A hold that cannot be recorded would be repeated for ever.
        mayHold: config.beforeEdit === "hold" && !databases.unusable,
        worktree: root === (sessionRoot ?? root) ? "" : `${relative(sessionRoot ?? root, root)}/`,
        faults: [...unusableFault(databases, event), ...indexFaults, ...configFaults, ...broken],
      },
    );
  });
}

/** Tool calls come often and check only the folder. The rarer moments check every file. */
async function freshen(memory: Memory, event: Event, paths: string[]): Promise<Fault[]> {
  const editedItem = event.type === "edited" && paths.some((path) => path.startsWith(`${MEMORY_DIR}/`));
  const thorough = event.type === "start" || event.type === "prompt" || editedItem;
  if (!thorough && folderIsIndexed(memory)) return [];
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
