import { existsSync } from "node:fs";
import { join } from "node:path";
import { hasWildcard, matcherOf } from "../memory/scope.ts";
import { LembraError } from "../workspace/error.ts";
import { changedFiles, commitOf, git, gitFields, listFiles } from "../workspace/git.ts";
import type { Guard } from "./patterns.ts";
import { type Report, scan, type Versions } from "./scan.ts";
import { between, inGit, nothing, onDisk } from "./versions.ts";

/** Which matches count: all of them, unless only what is staged, or added since a revision. */
export interface Selection {
  /** Scope entries. With none, every file. */
  within?: string[];
  staged?: boolean;
  since?: string;
}

export function checkFiles(root: string, guards: Guard[], selection: Selection): Report {
  const { paths, versions } = filesOf(root, selection);
  const { within = [] } = selection;
  return scan(guards, within.length > 0 ? paths.filter(matcherOf(within)) : paths, versions);
}

function filesOf(
  root: string,
  { within = [], staged, since }: Selection,
): { paths: string[]; versions: Versions } {
  if (git(root, "rev-parse", "--git-dir") === undefined) {
    throw new LembraError(
      "system",
      `Git cannot read a repository at ${root}.`,
      "Run `git status` there to see why.",
    );
  }
  if (staged) {
    return {
      paths: changedFiles(root, "--cached"),
      versions: between(inGit(root, commitOf(root, "HEAD")), inGit(root, "")),
    };
  }
  if (since !== undefined) {
    const base = branchPoint(root, since);
    const untracked = gitFields(root, "ls-files", "-z", "--others", "--exclude-standard") ?? [];
    return {
      paths: [...new Set([...changedFiles(root, base), ...untracked])],
      versions: between(inGit(root, base), onDisk(root)),
    };
  }
  // A file that is named outright is checked even if git ignores it.
  const named = within.filter((entry) => !hasWildcard(entry) && existsSync(join(root, entry)));
  return {
    paths: [...new Set([...(listFiles(root) ?? []), ...named])],
    versions: between(nothing, onDisk(root)),
  };
}

/** Where this branch left `revision`, so that what changed over there since is not laid at its door. */
function branchPoint(root: string, revision: string): string {
  const commit = commitOf(root, revision);
  if (commit) return git(root, "merge-base", commit, "HEAD") ?? commit;
  const hint = "Name a branch, tag or commit. In a shallow clone, fetch it first.";
  throw new LembraError("not-found", `Git knows no commit "${revision}".`, hint);
}
