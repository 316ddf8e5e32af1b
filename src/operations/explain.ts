// The operations that tell what agents get, and what they got.
import { resolve } from "node:path";
import * as z from "zod";
import { agentSessionOf } from "../clients/translators.ts";
import { byPriority } from "../delivery/budget.ts";
import { readLog } from "../delivery/log.ts";
import { recall as recallFor } from "../delivery/prompt.ts";
import { loadSession, SESSIONS } from "../delivery/sessions.ts";
import { coveringItems } from "../memory/index/coverage.ts";
import { itemsAt, itemsWithId } from "../memory/index/queries.ts";
import { LembraError } from "../workspace/error.ts";
import { placesOf, requireRoot } from "../workspace/root.ts";
import { readMemory } from "./access.ts";
import { count, operation } from "./operation.ts";
import { callersSeat } from "./seat.ts";

export const why = operation(z.object({ path: z.string() }), ({ path: typed }, caller) => {
  const places = placesOf(resolve(caller.cwd, typed.replaceAll("\\", "/")));
  const [place] = places;
  if (!place) {
    const hint = `Give a path inside ${requireRoot(caller.cwd)}.`;
    throw new LembraError("invalid", `${typed} is outside the repository.`, hint);
  }
  const paths = places.map(({ path }) => path);
  return readMemory({ ...caller, cwd: place.root }, (access) => ({
    path: place.path || ".",
    items: coveringItems(access.index, callersSeat(access, caller), paths)
      .sort(byPriority)
      .flatMap((ref) =>
        itemsAt(access.index, [ref.path]).map((item) => ({ ...item, pattern: ref.entry ?? null })),
      ),
  }));
});

export const recall = operation(z.object({ text: z.string() }), ({ text }, caller) =>
  readMemory(caller, (memory) => {
    const speaker = { session: agentSessionOf(caller.env) ?? "", agent: "" };
    const { touched } = loadSession(memory.databases.open(memory.root, SESSIONS), speaker).session;
    const { refs, paths, statesRule } = recallFor(memory, caller.cwd, text, {
      now: Date.now(),
      touched,
      open: callersSeat(memory, caller).open,
    });
    return {
      items: itemsAt(
        memory.index,
        refs.map(({ path }) => path),
      ),
      paths,
      statesRule,
    };
  }),
);

const logInput = z.object({ session: z.string().default(""), limit: count.default(50) });

export const log = operation(logInput, ({ session, limit }, caller) =>
  readMemory(caller, ({ root, index, databases }) => {
    const entries = readLog(databases.open(root, SESSIONS), session, limit);
    const ids = new Set(entries.flatMap(({ items }) => items));
    return { entries, items: [...ids].flatMap((id) => itemsWithId(index, id)) };
  }),
);
