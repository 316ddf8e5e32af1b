import { existsSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import type { Environment } from "../client.ts";

/** It goes into committed hooks, and names no package: where lembra comes from is the team's choice. */
export const HOW_TO_INSTALL =
  "Run npm install if it is a dev dependency here, or else install it globally, as its README says.";

/**
 * Finds the nearest dev dependency at or above the folder, else a global install, with shell built-ins alone. It holds
 * no path of this machine, so it is the same text in every clone.
 */
const findLembra = (folder: string): string =>
  `d=${folder}; while [ "$d" ] && [ ! -x "$d/node_modules/.bin/lembra" ]; do d=\${d%/*}; done; ` +
  'PATH="$d/node_modules/.bin:$PATH"; command -v lembra >/dev/null && ';

/**
 * The shell line that a client runs. It always succeeds, since Gemini and Copilot block the tool otherwise. It asks
 * `pwd`, since Gemini would paste $PWD into it unquoted.
 */
export function hookCommand(args: string): string {
  return `${findLembra("$(pwd)")}lembra hook ${args}; exit 0`;
}

/** It becomes the Node process, so that Claude Code shows a crash. Without lembra it prints `whenMissing`. */
export function claudeHookCommand(whenMissing?: object): string {
  const otherwise = whenMissing ? `[ "$LEMBRA_OFF" = 1 ] || echo '${JSON.stringify(whenMissing)}'` : "exit 0";
  const run = '{ [ "$COPILOT_CLI" ] || exec lembra hook claude; lembra hook claude; exit 0; }';
  return `cd "$CLAUDE_PROJECT_DIR"; ${findLembra("$PWD")}${run}; ${otherwise}`;
}

export function isLembraHook(command: unknown): boolean {
  return typeof command === "string" && /^(?:cd |d=).* && .*\blembra hook [\w ]+;/.test(command);
}

/** The program that the hook command would run, if any. npx's copy does not count: it is on no client's PATH. */
export function installedLembra(root: string, env: Environment): string | undefined {
  const folders: string[] = [];
  for (let folder = root; folder !== dirname(folder); folder = dirname(folder)) {
    folders.push(join(folder, "node_modules", ".bin"));
  }
  folders.push(
    ...(env.PATH ?? "").split(delimiter).filter((folder) => folder !== "" && !folder.includes("_npx")),
  );
  return folders.map((folder) => join(folder, "lembra")).find(existsSync);
}
