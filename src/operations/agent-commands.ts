// Which commands a workspace's agents have depends on what the workspace holds.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { CLIENTS, wiredClients } from "../clients/clients.ts";
import { type AgentCommands, agentCommands } from "../clients/commands/commands.ts";
import { planParts } from "../clients/wiring/plan.ts";
import { MAP_FILE, readMap } from "../linear/map.ts";
import { basesOf } from "../memory/index/known-tree.ts";
import { readConfig } from "../workspace/config.ts";
import { findSquads } from "../workspace/find-squads.ts";
import { requireRoot } from "../workspace/root.ts";
import { applyChanges, removeEmptyParents } from "../workspace/write.ts";
import type { Caller } from "./operation.ts";

function hasMappedProject(root: string): boolean {
  try {
    return readMap(root).length > 0;
  } catch {
    // The linear commands name the fault.
    return existsSync(join(root, MAP_FILE));
  }
}

export function commandsFor(root: string): AgentCommands {
  const { config } = readConfig(root);
  const squads = findSquads(root, basesOf(root, config)).squads.length > 0;
  return agentCommands({ language: config.language, squads, linear: squads && hasMappedProject(root) });
}

/** Gives each wired client the commands that now apply, and returns the files that changed. */
export function refreshCommands({ cwd }: Caller): string[] {
  const root = requireRoot(cwd);
  const parts = wiredClients(root).map((name) => CLIENTS[name].commands);
  if (parts.length === 0) return [];
  const commands = commandsFor(root);
  const { changes } = planParts(root, parts, (part, read) => part.add(read, commands));
  applyChanges(root, changes);
  for (const { path, text } of changes) if (text === null) removeEmptyParents(root, path);
  return changes.map(({ path }) => path);
}
