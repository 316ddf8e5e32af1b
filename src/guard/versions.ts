// Where the two versions of a file come from: the disk, or git.
import { join } from "node:path";
import { readBlobs } from "../workspace/git.ts";
import type { Versions } from "./scan.ts";
import { type Content, contentOf, readContent } from "./text.ts";

export type Reader = (paths: string[]) => Content[];

export const nothing: Reader = (paths) => paths.map(() => "");

export function onDisk(root: string): Reader {
  return (paths) => paths.map((path) => readContent(join(root, path)));
}

/** A commit, or "" for what is staged. Without one there is no history yet. */
export function inGit(root: string, commit: string | undefined): Reader {
  return commit === undefined ? nothing : (paths) => readBlobs(root, commit, paths).map(contentOf);
}

export function between(before: Reader, after: Reader): Versions {
  return (paths) => {
    const earlier = before(paths);
    return after(paths).map((content, at) => ({ before: earlier[at] ?? "", after: content }));
  };
}
