import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import type { Wiring } from "../clients/client.ts";
import { HOW_TO_INSTALL, installedLembra } from "../clients/hook-command.ts";
import { CLIENT_NAMES, INSTALLERS } from "../clients/installers.ts";
import type { ClientName } from "../clients/translators.ts";
import { isTemplate } from "../importers/places.ts";
import { findSources } from "../importers/read-sources.ts";
import { importedItems } from "../memory/index/sources.ts";
import { CONFIG_FILE, FORMAT, readConfig } from "../workspace/config.ts";
import type { Fault } from "../workspace/error.ts";
import { git } from "../workspace/git.ts";
import { findRoot, LEMBRA_DIR, LOCAL_DIR, MEMORY_DIR, pathInside, realPath } from "../workspace/root.ts";
import { applyChanges, type FileChange, removeEmptyParents } from "../workspace/write.ts";
import { readMemory } from "./access.ts";
import { commandsFor } from "./agent-commands.ts";
import { type Caller, oneOf, operation, refuseBoth } from "./operation.ts";

const input = z.object({
  client: z.array(oneOf([...CLIENT_NAMES, "none"])).default(CLIENT_NAMES),
  dryRun: z.boolean().default(false),
});

const WORKSPACE_FILES: FileChange[] = [
  { path: CONFIG_FILE, text: `${JSON.stringify({ format: FORMAT }, null, 2)}\n` },
  { path: `${LEMBRA_DIR}/.gitignore`, text: "local/\n" },
];

export interface SetupResult {
  root: string;
  clients: ClientName[];
  dryRun: boolean;
  changes: { path: string; action: "create" | "update" | "delete" }[];
  warnings: Fault[];
}

/** An existing root, unless it belongs to a repository around this one; else the top of the repository. */
function rootFor({ cwd }: Caller): string {
  const existing = findRoot(cwd);
  const top = git(cwd, "rev-parse", "--show-toplevel");
  if (top === undefined) return existing ?? realPath(cwd);
  return existing !== undefined && pathInside(realPath(top), existing) !== undefined
    ? existing
    : realPath(top);
}

function clientsOf(names: (ClientName | "none")[]): ClientName[] {
  const clients = CLIENT_NAMES.filter((name) => names.includes(name));
  refuseBoth("--client none", `--client ${clients[0]}`, names.includes("none") && clients.length > 0);
  return clients;
}

function carryOut(root: string, clients: ClientName[], plans: Wiring[], dryRun: boolean): SetupResult {
  const planned = plans.flatMap(({ changes }) => changes);
  const changes = planned
    .filter(({ path }) => !path.startsWith(LOCAL_DIR))
    .map(({ path, text }): SetupResult["changes"][number] => {
      if (text === null) return { path, action: "delete" };
      return { path, action: existsSync(join(root, path)) ? "update" : "create" };
    });
  if (!dryRun) {
    applyChanges(root, planned);
    for (const { path, text } of planned) if (text === null) removeEmptyParents(root, path);
  }
  return {
    root,
    clients,
    dryRun,
    changes,
    warnings: plans.flatMap(({ faults, remarks = [] }) => [...faults, ...remarks]),
  };
}

export function installFaults(root: string, { env }: Caller): Fault[] {
  if (installedLembra(root, env)) return [];
  const message = "The hooks will not find lembra here or on PATH, so agents get no memory.";
  return [{ file: "node_modules/.bin", message, hint: HOW_TO_INSTALL }];
}

/** The sources worth offering to import, unless the team has imported before. */
async function importableIn(root: string, caller: Caller): Promise<string[]> {
  const sources = findSources(root, []).filter(
    ({ path, format }) => format !== "maybe-adr" && !isTemplate(path),
  );
  if (sources.length === 0 || !existsSync(join(root, MEMORY_DIR))) return sources.map(({ path }) => path);
  const { hasImported } = await readMemory({ ...caller, cwd: root }, ({ index }) => ({
    hasImported: importedItems(index).length > 0,
  }));
  return hasImported ? [] : sources.map(({ path }) => path);
}

export const init = operation(input, async ({ client, dryRun }, caller) => {
  const root = rootFor(caller);
  const clients = clientsOf(client);
  const workspace: Wiring = {
    changes: WORKSPACE_FILES.filter(({ path }) => !existsSync(join(root, path))),
    faults: [...readConfig(root).faults, ...(clients.length > 0 ? installFaults(root, caller) : [])],
  };
  const result = carryOut(
    root,
    clients,
    [workspace, ...clients.map((name) => INSTALLERS[name].install(root, commandsFor(root)))],
    dryRun,
  );
  if (!dryRun) mkdirSync(join(root, MEMORY_DIR), { recursive: true });
  return { ...result, importable: await importableIn(root, caller) };
});

export const uninstall = operation(input, ({ client, dryRun }, caller) => {
  const root = rootFor(caller);
  const clients = clientsOf(client);
  return carryOut(
    root,
    clients,
    clients.map((name) => INSTALLERS[name].uninstall(root)),
    dryRun,
  );
});
