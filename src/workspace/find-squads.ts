import { join } from "node:path";
import { listIgnored } from "./git.ts";
import { entriesIn } from "./read.ts";
import { LEMBRA_DIR } from "./root.ts";
import { ARCHIVE, inFolder, inTreeOrder, MANUALS, memoryFolderOf, type Tree } from "./tree.ts";

export interface Discovery extends Tree {
  /** The squads whose `memory` holds no items, since git ignores it or it is not a plain folder. */
  itemless: string[];
  /** The folders and ignore files that the answer depends on. */
  watched: string[];
}

/** The squads in the first of `bases` that has any. Symbolic links are not followed. */
export function findSquads(root: string, bases: string[]): Discovery {
  const found: Discovery = { base: bases[0], squads: [], itemless: [], watched: [] };
  if (bases.length === 0) return found;
  const ignored = new Set(listIgnored(root, ...bases.map((base) => `./${base}`)));

  const visit = (folder: string, isBase: boolean): void => {
    if (ignored.has(`${folder}/`)) return;
    found.watched.push(folder);
    const entries = entriesIn(join(root, folder));
    if (folder !== "" && entries.some(({ name }) => name === LEMBRA_DIR)) return;
    if (!isBase && entries.some((entry) => MANUALS.includes(entry.name) && !entry.isDirectory())) {
      found.squads.push(folder);
      const memory = entries.find(({ name }) => name === "memory");
      if (memory && (!memory.isDirectory() || ignored.has(`${memoryFolderOf(folder)}/`)))
        found.itemless.push(folder);
    }
    for (const entry of entries) {
      const path = inFolder(folder, entry.name);
      if (entry.name === ".gitignore") found.watched.push(path);
      else if (entry.isDirectory() && mayHoldSquads(entry.name)) visit(path, false);
    }
  };
  found.watched.push(".gitignore");
  for (const base of bases) {
    visit(base, true);
    if (found.squads.length > 0) return { ...found, base, squads: inTreeOrder(found.squads) };
  }
  return found;
}

/** A dot folder is some tool's own, as with `.claude/CLAUDE.md`. */
export function mayHoldSquads(name: string): boolean {
  return !name.startsWith(".") && name !== ARCHIVE && name !== "node_modules";
}
