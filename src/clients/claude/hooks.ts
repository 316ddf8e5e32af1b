import { claudeHookCommand, HOW_TO_INSTALL } from "../wiring/hook-command.ts";
import type { HookGroup } from "../wiring/hook-settings.ts";
import { AGENT_TOOLS, EDIT_TOOLS } from "./translator.ts";

const TIMEOUT_SECONDS = 30;

const NOT_INSTALLED = {
  systemMessage: `This project keeps its team memory in lembra, which is not installed, so the agent works without it. ${HOW_TO_INSTALL} Then run lembra init.`,
};

function group(tools?: string[], whenMissing?: object): HookGroup {
  const command = claudeHookCommand(whenMissing);
  return { matcher: tools?.join("|"), hooks: [{ type: "command", command, timeout: TIMEOUT_SECONDS }] };
}

export const HOOK_GROUPS: Record<string, HookGroup> = {
  SessionStart: group(undefined, NOT_INSTALLED),
  SubagentStart: group(),
  UserPromptSubmit: group(),
  PreToolUse: group(["Read", "Bash", ...EDIT_TOOLS, ...AGENT_TOOLS]),
  PostToolUse: group(EDIT_TOOLS),
  PostToolBatch: group(),
  Stop: group(),
  SubagentStop: group(),
};
