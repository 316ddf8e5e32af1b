import { existsSync, rmdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { writeFileSync as replaceFile } from "atomically";
import { inFile, LembraError } from "./error.ts";
import { fileInside } from "./inside.ts";

/** One step of a plan: the new text of a file, or `null` to delete it. The path is from the root. */
export interface FileChange {
  path: string;
  text: string | null;
}

/** The library's own write takes a short count for success, and on a disk that fills up would keep half a file. */
export function writeWhole(file: string, text: string, { fsync = true } = {}): void {
  replaceFile(file, undefined, { fsync, tmpCreated: (temporary) => writeFileSync(temporary, text) });
}

/** Carries out a plan. Each file is replaced whole or not at all. */
export function applyChanges(root: string, changes: FileChange[]): void {
  const steps = changes.map(({ path, text }) => ({ file: fileInside(root, path), path, text }));
  for (const { path, text } of steps) if (text !== null) requireFolders(root, path);
  for (const { file, path, text } of steps)
    inFile(path, () => (text === null ? rmSync(file, { force: true }) : writeWhole(file, text)));
}

function requireFolders(root: string, path: string): void {
  let folder = dirname(path);
  while (folder !== "." && !existsSync(join(root, folder))) folder = dirname(folder);
  if (statSync(join(root, folder)).isDirectory()) return;
  throw new LembraError(
    "invalid",
    `${folder} is a file, and ${path} needs a folder there.`,
    "Move it away, or delete it if it is empty. Nothing was changed.",
  );
}

/** Removes the folders above a deleted file, for as long as they are empty. */
export function removeEmptyParents(root: string, path: string): void {
  try {
    for (let folder = dirname(path); folder !== "."; folder = dirname(folder)) rmdirSync(join(root, folder));
  } catch {
    // The first folder that holds something ends the climb.
  }
}
