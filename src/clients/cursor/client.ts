import type { Client } from "../client.ts";
import { hookCommand } from "../wiring/hook-command.ts";
import { mcpInJson } from "../wiring/mcp.ts";
import { hooksIn, SKILLS, VERSION_ONE } from "../wiring/parts.ts";
import { HOOKS_FILE } from "./translator.ts";

const EVENTS = ["sessionStart", "beforeSubmitPrompt", "preToolUse", "postToolUse", "preCompact", "stop"];
const HOOKS = Object.fromEntries(
  EVENTS.map((event) => [event, { command: hookCommand("cursor"), timeout: 30 }]),
);

export const cursor: Client = {
  name: "cursor",
  title: "Cursor",
  signs: [".cursor", ".cursorrules"],
  files: [HOOKS_FILE],
  hooks: () => [hooksIn(HOOKS_FILE, HOOKS, VERSION_ONE)],
  commands: SKILLS,
  mcp: mcpInJson(".cursor/mcp.json"),
  trust: "Trust the workspace when it asks.",
  support: {
    start: ["docs", "Yes, though some versions drop it"],
    prompt: ["docs", "By users' reports"],
    read: ["docs", "Yes"],
    hold: ["docs", "Yes"],
    forbid: ["docs", "Yes"],
    stop: ["docs", "Yes"],
    subagents: ["docs", "Only on a read or an edit"],
    compaction: ["docs", "With the next prompt or tool result"],
    session: ["docs", "Yes"],
    pipeline: ["docs", "No"],
  },
};
