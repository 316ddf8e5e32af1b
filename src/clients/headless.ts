import { claudeHeadless } from "./claude/headless.ts";
import type { Headless } from "./client.ts";
import type { ClientName } from "./translators.ts";

export const HEADLESS: Record<ClientName, Headless> = { claude: claudeHeadless };
