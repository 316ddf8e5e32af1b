// Moving a squad's folder to the archive.

import { existsSync, mkdirSync, readdirSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Language } from "../workspace/config.ts";
import type { Fault } from "../workspace/error.ts";
import { isIgnored, listIgnored } from "../workspace/git.ts";
import { requireUnlinked } from "../workspace/inside.ts";
import { ARCHIVE, inFolder, MANUALS, squadName, type Tree } from "../workspace/tree.ts";
import { removeEmptyParents } from "../workspace/write.ts";

export const ARCHIVED: Record<
  Language,
  { title(name: string): string; why(to: string, status: string): string }
> = {
  en: {
    title: (name) => `The squad ${name} is archived`,
    why: (to, status) => `Its files are in ${to}. Its last status: ${status}`,
  },
  pt: {
    title: (name) => `O squad ${name} foi arquivado`,
    why: (to, status) => `Seus arquivos estão em ${to}. Último status: ${status}`,
  },
};

/** A squad joins the sub-squads that went before it. An earlier squad of the same name keeps its place. */
export function archivePlace(root: string, tree: Tree, squad: string): string {
  const path = inFolder(tree.base ?? "", `${ARCHIVE}/${squadName(tree, squad)}`);
  requireUnlinked(root, path);
  const names = [...MANUALS, ...readdirSync(join(root, squad))];
  let free = path;
  for (let count = 2; names.some((name) => existsSync(join(root, free, name))); count++)
    free = `${path}-${count}`;
  return free;
}

/** Returns a warning for each file that git ignored, and no longer does. */
export function moveToArchive(root: string, squad: string, to: string): Fault[] {
  const ignored = listIgnored(root, `:(literal)${squad}`);
  const names = existsSync(join(root, to)) ? readdirSync(join(root, squad)) : [""];
  mkdirSync(dirname(join(root, to)), { recursive: true });
  for (const name of names) renameSync(join(root, squad, name), join(root, to, name));
  removeEmptyParents(root, names[0] === "" ? squad : `${squad}/${names[0]}`);
  return ignored
    .map((path) => to + path.slice(squad.length))
    .filter((file) => !isIgnored(root, file))
    .map((file) => ({
      file,
      message: "Git ignored it in its old place, and no longer does.",
      hint: "Ignore it again before you commit.",
    }));
}
