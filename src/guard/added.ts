import { compareText } from "../workspace/text.ts";
import type { Match } from "./matches.ts";
import type { Guard } from "./patterns.ts";

export interface Finding extends Match {
  id: string;
  file: string;
  pattern: string;
  enforce: Guard["enforce"];
  title: string;
}

/** The ways in which a match can be an old one, surest first: untouched, on a changed line, moved to another file. */
const SAMENESS: ((finding: Finding) => string)[] = [
  ({ file, text }) => `${file}\n${text}`,
  ({ file }) => file,
  ({ text }) => text,
];

/** The later findings that no earlier one accounts for, in file order, one for each item and line. */
export function addedFindings(before: Finding[], after: Finding[]): Finding[] {
  let [old, fresh] = [before, after];
  for (const sameness of SAMENESS) {
    if (old.length === 0) break;
    const keyOf = (one: Finding): string =>
      [one.id, one.pattern, one.matched, one.allowed === undefined, sameness(one)].join("\0");
    const unused = new Map<string, Finding[]>();
    for (const finding of old) {
      const alike = unused.get(keyOf(finding));
      if (alike) alike.push(finding);
      else unused.set(keyOf(finding), [finding]);
    }
    fresh = fresh.filter((finding) => !unused.get(keyOf(finding))?.pop());
    old = [...unused.values()].flat();
  }
  return onePerLine(fresh);
}

function onePerLine(findings: Finding[]): Finding[] {
  const byLine = (a: Finding, b: Finding): number =>
    compareText(a.file, b.file) || a.line - b.line || compareText(a.id, b.id);
  return findings
    .sort((a, b) => byLine(a, b) || a.column - b.column)
    .filter((finding, at, sorted) => at === 0 || byLine(sorted[at - 1] as Finding, finding) !== 0);
}
