import { lstatSync } from "node:fs";
import { join } from "node:path";
import { type Content, readContent } from "../guard/text.ts";
import { inGit, type Reader } from "../guard/versions.ts";
import type { Database } from "../workspace/database.ts";
import { changedFiles, git, type Status, statusOf } from "../workspace/git.ts";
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

/** The files that may have changed since the baseline, and a reader of their text at that time. */
export async function sinceBaseline(
  sessions: Database,
  root: string,
  session: string,
): Promise<{ paths: string[]; before: Reader } | undefined> {
  const sql = "SELECT time, head, files FROM baselines WHERE session = ?";
  const baseline = sessions.get<{ time: number; head: string | null; files: string }>(sql, session);
  const status = baseline && (await statusOf(root));
  if (!baseline || !status) return undefined;

  const copies = new Map<string, string | null>(JSON.parse(baseline.files));
  const commit = startingCommit(root, baseline.head ?? undefined, status.head, baseline.time);
  const committed = status.head === commit ? [] : changedFiles(root, commit ?? emptyTree(root), "HEAD");
  const copyOf = (hash: string | null): Content =>
    sessions.get<{ text: string }>("SELECT text FROM copies WHERE hash = ?", hash)?.text ?? {
      skipped: "large",
    };
  return {
    paths: [...new Set([...status.dirty, ...committed, ...copies.keys()])].filter(
      (path) => copies.get(path) !== null || changedAfter(root, path, baseline.time),
    ),
    before: (paths) =>
      inGit(
        root,
        commit,
      )(paths).map((content, at) => {
        const hash = copies.get(paths[at] ?? "");
        return hash === undefined ? content : copyOf(hash);
      }),
  };
}

function emptyTree(root: string): string {
  return git(root, "hash-object", "-t", "tree", "--stdin") ?? "";
}

/** A pull or a checkout brings commits that are older than the session, and none of them is the agent's work. */
function startingCommit(
  root: string,
  start: string | undefined,
  head: string | undefined,
  time: number,
): string | undefined {
  if (head === start || start === undefined) return start;
  const older = git(root, "rev-list", "-1", `--before=@${Math.floor(time / 1000) - 1}`, "HEAD");
  const isNews = older && git(root, "merge-base", "--is-ancestor", older, start) === undefined;
  return isNews ? older : start;
}
