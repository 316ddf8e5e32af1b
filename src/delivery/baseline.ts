import { lstatSync } from "node:fs";
import { join } from "node:path";
import { type Content, readContent } from "../guard/text.ts";
import { inGit, type Reader } from "../guard/versions.ts";
import type { Database } from "../workspace/database.ts";
import { changedFiles, git, type Status, workTreeStatus } from "../workspace/git.ts";
import { fingerprint } from "../workspace/text.ts";

/** Of uncommitted files, no more is copied at a session's start. The rest cannot be judged when it stops. */
const MOST_FILES = 2000;
const MOST_CHARACTERS = 8_000_000;

export function hasBaseline(sessions: Database, session: string): boolean {
  return sessions.get("SELECT 1 FROM baselines WHERE session = ?", session) !== undefined;
}

/** Notes how the files stood when a session began: the commit, and the text of each file that differed from it. */
export function takeBaseline(sessions: Database, root: string, session: string, status: Status): void {
  const time = Date.now();
  sessions.write(() => {
    let room = MOST_CHARACTERS;
    const files = status.dirty.map((path, at): [string, string | null] => {
      const content = at < MOST_FILES && room > 0 ? readContent(join(root, path)) : undefined;
      if (typeof content !== "string") return [path, null];
      room -= content.length;
      const hash = fingerprint(content);
      sessions.run("REPLACE INTO copies VALUES (?, ?, ?)", hash, time, content);
      return [path, hash];
    });
    const values = [session, time, status.head ?? null, JSON.stringify(files)];
    sessions.run("INSERT OR IGNORE INTO baselines VALUES (?, ?, ?, ?)", ...values);
  });
}

export function changedAfter(root: string, path: string, time: number): boolean {
  return (lstatSync(join(root, path), { throwIfNoEntry: false })?.ctimeMs ?? time) >= time;
}

export interface Work {
  /** The files that may have changed since the baseline. */
  paths: string[];
  before: Reader;
  /** Whether a line was written before the session, and came in by a pull, a rebase or a checkout. */
  isOlder(path: string, line: number): boolean;
}

/** A worktree that the session entered half way has no baseline, and is compared with its commit from `since` on. */
export async function sinceBaseline(
  sessions: Database,
  root: string,
  session: string,
  since: number,
): Promise<Work | undefined> {
  const sql = "SELECT time, head, files FROM baselines WHERE session = ?";
  const stored = sessions.get<{ time: number; head: string | null; files: string }>(sql, session);
  const status = stored || since > 0 ? await workTreeStatus(root) : undefined;
  if (!status) return undefined;
  const { time, head, files } = stored ?? { time: since, head: status.head ?? null, files: "[]" };

  const copies = new Map<string, string | null>(JSON.parse(files));
  const hasMoved = (status.head ?? null) !== head;
  const committed = hasMoved ? changedFiles(root, head ?? emptyTree(root), "HEAD") : [];
  const copyOf = (hash: string | null): Content =>
    sessions.get<{ text: string }>("SELECT text FROM copies WHERE hash = ?", hash)?.text ?? {
      skipped: "large",
    };
  let amended: number[] | undefined;
  const written = new Map<string, number[]>();
  return {
    paths: [...new Set([...status.dirty, ...committed, ...copies.keys()])].filter(
      (path) => copies.get(path) !== null || changedAfter(root, path, time),
    ),
    before: (paths) =>
      inGit(
        root,
        head ?? undefined,
      )(paths).map((content, at) => {
        const hash = copies.get(paths[at] ?? "");
        return hash === undefined ? content : copyOf(hash);
      }),
    isOlder(path, line) {
      if (!committed.includes(path)) return false;
      if (!written.has(path)) written.set(path, authorTimes(root, path));
      const authored = written.get(path)?.[line - 1] ?? time;
      amended ??= amendedSince(root, time);
      return authored < Math.floor(time / 1000) && !amended.includes(authored);
    },
  };
}

function emptyTree(root: string): string {
  return git(root, "hash-object", "-t", "tree", "--stdin") ?? "";
}

/** When each line was written, in seconds. A rebase keeps these. */
function authorTimes(root: string, path: string): number[] {
  const blame = git(root, "blame", "--line-porcelain", "--", path) ?? "";
  return Array.from(blame.matchAll(/^author-time (\d+)$/gm), (match) => Number(match[1]));
}

/** The author times of the commits that were amended here since. An amend keeps its old one, as a rebase does. */
function amendedSince(root: string, time: number): number[] {
  const reflog =
    git(
      root,
      "log",
      "--walk-reflogs",
      "-500",
      "--no-show-signature",
      "--date=unix",
      "--format=%gd %at %gs",
    ) ?? "";
  return Array.from(reflog.matchAll(/^HEAD@\{(\d+)\} (\d+) commit \(amend\)/gm)).flatMap(
    ([, when, authored]) => (Number(when) >= Math.floor(time / 1000) ? Number(authored) : []),
  );
}
