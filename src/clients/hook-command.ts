import { existsSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import type { Environment } from "./client.ts";

export const HOW_TO_INSTALL = "Run npm install where it is a dev dependency, or else npm install -g lembra.";

const FIND_LEMBRA =
  // biome-ignore lint/suspicious/noTemplateCurlyInString: this is the shell's expansion
  'd=$PWD; while [ "$d" ] && [ ! -x "$d/node_modules/.bin/lembra" ]; do d=${d%/*}; done; ' +
  'PATH="$d/node_modules/.bin:$PATH"; command -v lembra >/dev/null && ';

/**
 * The shell line that a client runs. It takes the nearest dev dependency at or above `start`, else a global
 * install, with shell built-ins alone, and becomes that one Node process. It holds no path of this machine, so it
 * is the same text in every clone and every settings file. Without lembra it prints `whenMissing` and succeeds.
 */
export function hookCommand(client: string, start: string, whenMissing?: object): string {
  const otherwise = whenMissing ? `[ "$LEMBRA_OFF" = 1 ] || echo '${JSON.stringify(whenMissing)}'` : "exit 0";
  return `cd "${start}"; ${FIND_LEMBRA}exec lembra hook ${client}; ${otherwise}`;
}

export function isLembraHook(command: unknown): boolean {
  return typeof command === "string" && /^cd .* && exec lembra hook \w+;/.test(command);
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
