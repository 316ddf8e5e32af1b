import { claude } from "./claude/client.ts";
import type { Client } from "./client.ts";
import { codex } from "./codex/client.ts";
import { copilot } from "./copilot/client.ts";
import { cursor } from "./cursor/client.ts";
import { gemini } from "./gemini/client.ts";
import { opencode } from "./opencode/client.ts";
import type { ClientName } from "./translators.ts";
import { isWired } from "./wiring/plan.ts";

export const CLIENTS: Record<ClientName, Client> = { claude, codex, gemini, opencode, copilot, cursor };

export const CLIENT_NAMES = Object.keys(CLIENTS) as ClientName[];

export function wiredClients(root: string): ClientName[] {
  return CLIENT_NAMES.filter((name) => isWired(root, CLIENTS[name]));
}
