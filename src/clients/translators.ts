import { claudeTranslator } from "./claude/translator.ts";
import type { Environment, Translator } from "./client.ts";

export const TRANSLATORS = { claude: claudeTranslator } satisfies Record<string, Translator>;

export type ClientName = keyof typeof TRANSLATORS;

export function isClientName(name: string): name is ClientName {
  return Object.hasOwn(TRANSLATORS, name);
}

/** The agent session that runs this process, or nothing when a person does. */
export function agentSessionOf(env: Environment): string | undefined {
  return Object.values(TRANSLATORS)
    .map((translator) => translator.sessionOf(env))
    .find((session) => session !== undefined);
}
