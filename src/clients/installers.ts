import { claudeInstaller } from "./claude/installer.ts";
import type { Installer } from "./client.ts";
import type { ClientName } from "./translators.ts";

export const INSTALLERS: Record<ClientName, Installer> = { claude: claudeInstaller };

export const CLIENT_NAMES = Object.keys(INSTALLERS) as ClientName[];
