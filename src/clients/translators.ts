import { claudeTranslator } from "./claude/translator.ts";
import type { Environment, Translator } from "./client.ts";
import { codexTranslator } from "./codex/translator.ts";
import { copilotTranslator } from "./copilot/translator.ts";
import { cursorTranslator } from "./cursor/translator.ts";
import { geminiTranslator } from "./gemini/translator.ts";
import { opencodeTranslator } from "./opencode/translator.ts";
import type { Payload } from "./payload.ts";

export const TRANSLATORS = {
  claude: claudeTranslator,
  codex: codexTranslator,
  gemini: geminiTranslator,
  opencode: opencodeTranslator,
  copilot: copilotTranslator,
  cursor: cursorTranslator,
} satisfies Record<string, Translator>;

export type ClientName = keyof typeof TRANSLATORS;

export function isClientName(name: string): name is ClientName {
  return Object.hasOwn(TRANSLATORS, name);
}

/** Other clients run Claude Code's hooks too. One that has hooks of its own is answered there, and here by nobody. */
export function translatorFor(
  client: ClientName,
  payload: Payload,
  env: Environment,
): Translator | undefined {
  const guest =
    client === "claude"
      ? Object.values(TRANSLATORS).find(({ asGuest }) => asGuest?.sent(payload, env))
      : undefined;
  if (!guest) return TRANSLATORS[client];
  return guest.asGuest?.hasOwnHooks(env.CLAUDE_PROJECT_DIR ?? "") ? undefined : guest;
}

/** The agent session that runs this process: "" if it has no name here, and nothing when a person does. */
export function agentSessionOf(env: Environment): string | undefined {
  const sessions = [
    env.LEMBRA_SESSION || undefined,
    ...Object.values(TRANSLATORS).map((translator) => translator.sessionOf(env)),
  ];
  return sessions.find(Boolean) ?? sessions.find((session) => session !== undefined);
}
