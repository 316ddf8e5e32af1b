import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { hasWildcard, matcherOf } from "../memory/scope.ts";
import { LembraError } from "../workspace/error.ts";
import {
  changedFiles,
  commitOf,
  git,
  isRepository,
  listFiles,
  listUntracked,
  noRepository,
} from "../workspace/git.ts";
import { fileInside } from "../workspace/inside.ts";
import type { Tree } from "../workspace/tree.ts";
import type { Finding } from "./added.ts";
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

export function checkFiles(root: string, tree: Tree, guards: Guard[], selection: Selection = {}): Report {
  const { paths, versions } = filesOf(root, selection);
  const { within = [] } = selection;
  const chosen = within.length > 0 ? paths.filter(matcherOf(within)) : paths;
  const report = scan(guards, chosen, versions, tree);
  // A merge adds only what neither of its parents has.
  const merging = selection.staged && report.findings.length > 0 ? commitOf(root, "MERGE_HEAD") : undefined;
  if (merging === undefined) return report;
  const keyOf = ({ id, file, line }: Finding): string => `${id} ${line} ${file}`;
  const added = new Set(
    scan(guards, chosen, between(inGit(root, merging), inGit(root, "")), tree).findings.map(keyOf),
  );
  return { ...report, findings: report.findings.filter((finding) => added.has(keyOf(finding))) };
}

function filesOf(
  root: string,
  { within = [], staged, since }: Selection,
): { paths: string[]; versions: Versions } {
  if (!isRepository(root)) throw noRepository(root);
  if (staged) {
    return {
      paths: changedFiles(root, "--cached"),
      versions: between(inGit(root, commitOf(root, "HEAD")), inGit(root, "")),
    };
  }
  if (since !== undefined) {
    const base = branchPoint(root, since);
    return {
      paths: [...new Set([...changedFiles(root, base), ...listUntracked(root)])],
      versions: between(inGit(root, base), onDisk(root)),
    };
  }
  // A file that is named outright is checked even if git ignores it.
  const named = within.filter(
    (entry) =>
      !hasWildcard(entry) && existsSync(join(root, entry)) && statSync(fileInside(root, entry)).isFile(),
  );
  return {
    paths: [...new Set([...(listFiles(root) ?? []), ...named])],
    versions: between(nothing, onDisk(root)),
  };
}

/** Where this branch left `revision`, so that what changed over there since is not laid at its door. */
function branchPoint(root: string, revision: string): string {
  const commit = commitOf(root, revision);
  if (!commit) {
    const hint = "Name a branch, tag or commit. In a shallow clone, fetch it first.";
    throw new LembraError("not-found", `Git knows no commit "${revision}".`, hint);
  }
  const base = git(root, "merge-base", commit, "HEAD");
  if (base || git(root, "rev-parse", "--is-shallow-repository") !== "true") return base ?? commit;
  throw new LembraError(
    "not-found",
    `This clone is too shallow to tell where the branch left "${revision}".`,
    "Run `git fetch --unshallow`. In GitHub Actions, check out with `fetch-depth: 0`.",
  );
}
