import * as z from "zod";
import { CLIENT_NAMES, INSTALLERS } from "../clients/installers.ts";
import type { ClientName } from "../clients/translators.ts";
import { SESSIONS } from "../delivery/sessions.ts";
import { danglingLinks, duplicateIds, unreadEntries } from "../memory/index/health.ts";
import { itemFaults } from "../memory/index/queries.ts";
import { type Fault, isLembraError } from "../workspace/error.ts";
import { LEMBRA_DIR, requireRoot } from "../workspace/root.ts";
import { readMemory } from "./access.ts";
import { type Caller, operation } from "./operation.ts";
import { init, installFaults } from "./setup.ts";

/** A fault keeps something from working. A note is worth a look. */
export interface Finding extends Fault {
  check: string;
  level: "fault" | "note";
}

const found = (check: string, level: Finding["level"], faults: Fault[]): Finding[] =>
  faults.map((fault) => ({ check, level, ...fault }));

export const doctor = operation(z.object({ fix: z.boolean().default(false) }), async ({ fix }, caller) => {
  const root = requireRoot(caller.cwd);
  const clients = CLIENT_NAMES.filter((name) => INSTALLERS[name].isWired(root));
  const fixed = fix ? await rewire(clients, { ...caller, cwd: root }) : [];

  const { items, findings, warnings } = await readMemory(caller, ({ index, databases }) => {
    databases.open(root, SESSIONS);
    return {
      items: index.get<{ count: number }>("SELECT count(*) count FROM items")?.count ?? 0,
      findings: [
        ...found("database", "fault", databases.unusable ? [databases.unusable] : []),
        ...found("duplicate-id", "fault", duplicateIds(index)),
        ...found("dangling-link", "fault", danglingLinks(index)),
        ...found("file", "note", [...itemFaults(index, false), ...unreadEntries(root)]),
      ],
    };
  });
  const all = [...setupFindings(root, clients, caller), ...found("file", "fault", warnings), ...findings];
  return { ok: all.every(({ level }) => level === "note"), itemCount: items, clients, findings: all, fixed };
});

/** Runs `init` again for the clients that are wired. A file that stops it is among the findings anyway. */
async function rewire(clients: ClientName[], caller: Caller): Promise<Pick<Fault, "file" | "message">[]> {
  if (clients.length === 0) return [];
  try {
    const { changes } = await init({ client: clients }, caller);
    return changes.map(({ path }) => ({ file: path, message: "Brought up to date." }));
  } catch (error) {
    if (isLembraError(error) && error.code === "unreadable") return [];
    throw error;
  }
}

function setupFindings(root: string, clients: ClientName[], caller: Caller): Finding[] {
  if (clients.length === 0) {
    const message = "No client is wired, so no agent gets this memory.";
    return found("wiring", "note", [{ file: LEMBRA_DIR, message, hint: "Run `lembra init`." }]);
  }
  const off = { file: "LEMBRA_OFF", message: "It is 1, which silences every hook.", hint: "Unset it." };
  return [
    ...found("install", "fault", installFaults(root, caller)),
    ...found("install", "note", caller.env.LEMBRA_OFF === "1" ? [off] : []),
    ...found(
      "wiring",
      "fault",
      clients.flatMap((name) => INSTALLERS[name].inspect(root)),
    ),
  ];
}
