import { coverageOf } from "../memory/scope.ts";
import { isOwnFile, type Tree } from "../workspace/tree.ts";
import { addedFindings, type Finding } from "./added.ts";
import { runBounded } from "./bounded.ts";
import { findMatches, type Match } from "./matches.ts";
import { type Guard, type Pattern, patternsOf, type Unchecked } from "./patterns.ts";
import type { Content } from "./text.ts";

const FILES_PER_BATCH = 250;
/** After this many, a pattern is not tried again: it would cost the whole time bound on file after file. */
const MOST_OVERRUNS = 3;

export interface Report {
  findings: Finding[];
  /** Matches on a line with a `lembra-allow` comment. */
  exemptions: Finding[];
  unchecked: Unchecked[];
  skipped: { file: string; reason: "binary" | "large" | "unreadable" }[];
  /** How many files patterns were tried on. */
  checked: number;
}

/** Two versions of some files, in the order asked for. Only files that a pattern covers are asked for. */
export type Versions = (paths: string[]) => { before: Content; after: Content }[];

interface Job {
  pattern: Pattern;
  file: string;
  before: string;
  after: string;
  found?: [before: Match[], after: Match[]];
}

/** The forbidden matches that the files' later versions add to their earlier ones. The memory's own files are left out. */
export function scan(guards: Guard[], paths: string[], versions: Versions, tree: Tree): Report {
  const report: Report = { findings: [], exemptions: [], unchecked: [], skipped: [], checked: 0 };
  const scoped = guards.map((guard) => ({
    covers: coverageOf(guard),
    patterns: patternsOf(guard, "forbid"),
  }));
  const overruns = new Map<Pattern, number>();
  const [old, fresh]: [Finding[], Finding[]] = [[], []];

  for (let done = 0; done < paths.length; done += FILES_PER_BATCH) {
    const covered = paths
      .slice(done, done + FILES_PER_BATCH)
      .filter((file) => !isOwnFile(file, tree))
      .map((file) => ({
        file,
        patterns: scoped.flatMap(({ covers, patterns }) => (covers(file) ? patterns : [])),
      }))
      .filter(({ patterns }) => patterns.length > 0);
    const jobs: Job[] = [];
    versions(covered.map(({ file }) => file)).forEach(({ before, after }, at) => {
      const { file, patterns } = covered[at] as (typeof covered)[number];
      if (typeof after !== "string") report.skipped.push({ file, reason: after.skipped });
      else if (typeof before !== "string" && before.skipped !== "binary")
        report.skipped.push({ file, reason: before.skipped });
      else {
        report.checked++;
        for (const pattern of patterns)
          jobs.push({ pattern, file, before: typeof before === "string" ? before : "", after });
      }
    });
    runBounded(
      jobs,
      (job) => {
        const { pattern, before, after } = job;
        if ((overruns.get(pattern) ?? 0) >= MOST_OVERRUNS) return;
        const now = findMatches(pattern.regex, after, pattern.guard.id);
        job.found = [before === "" ? [] : findMatches(pattern.regex, before, pattern.guard.id), now];
      },
      ({ pattern }) => overruns.set(pattern, (overruns.get(pattern) ?? 0) + 1),
    );
    for (const job of jobs) {
      if (!job.found)
        report.unchecked.push({ id: job.pattern.guard.id, pattern: job.pattern.source, file: job.file });
      for (const match of job.found?.[0] ?? []) old.push(findingOf(job, match));
      for (const match of job.found?.[1] ?? []) fresh.push(findingOf(job, match));
    }
  }

  for (const finding of addedFindings(old, fresh)) {
    report[finding.allowed === undefined ? "findings" : "exemptions"].push(finding);
  }
  return report;
}

function findingOf({ pattern: { guard, source }, file }: Job, match: Match): Finding {
  return { id: guard.id, file, ...match, pattern: source, enforce: guard.enforce, title: guard.title };
}
