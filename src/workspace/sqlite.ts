import { existsSync } from "node:fs";
import { join } from "node:path";
import type * as Sqlite from "@photostructure/sqlite";
import loadAddon from "node-gyp-build";
import { LembraError } from "./error.ts";

const PACKAGE = "@photostructure/sqlite";

let addon: typeof Sqlite | undefined;

/**
 * Loads the package's native addon as the package itself does, but not through its entry file: resolving that
 * file and compiling its wrappers is a fifth of a hook's own time, and we use none of them.
 */
function load(): typeof Sqlite {
  const folder = require.resolve
    .paths(PACKAGE)
    ?.map((base) => join(base, PACKAGE))
    .find(existsSync);
  if (!folder) throw new LembraError("system", `${PACKAGE} is not installed.`, "Install lembra again.");
  return loadAddon(folder) as typeof Sqlite;
}

export function openSqlite(file: string, timeout: number): Sqlite.DatabaseSyncInstance {
  addon ??= load();
  return new addon.DatabaseSync(file, { timeout });
}
