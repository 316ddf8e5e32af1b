// The status of a decision record, and what it says of supersession. All patterns are for folded text.
import type { Status } from "../memory/item.ts";
import { fold } from "../memory/search/words.ts";

const PARTIAL = /\b(?:in part|part(?:ial)?ly|partial|parcial\w*|em parte|only|apenas|somente)\b/;
const ENDED =
  /^(?:superseded|superceded|replaced|deprecated|rejected|withdrawn|obsolete|retired|abandoned|reverted|substituid|supersedid|superad|rejeitad|recusad|descontinuad|depreciad|obsolet|revogad|cancelad)/;
const ACCEPTED =
  /^(?:accepted|approved|adopted|active|implemented|decided|amended|done|final|aceit|aprovad|adotad|ativ|implementad|decidid|vigente|em vigor)/;
const SUPERSEDED_BY =
  /^(?:(?:superseded|superceded|replaced)[ -]by|(?:substituid|supersedid|superad)[oa] (?:por|pel[oa]))\W*?(?=[\w[])(.*)/;
const SUPERSEDES = /^(?:supersedes|supercedes|replaces|substitui|supersede)\b\W*?(?=[\w[])(?:[ao] )?(.*)/;

/** Another record, by its file's name or by its number. */
export type Mention = string | number;

export interface Standing {
  status: Status;
  supersedes: Mention[];
  supersededBy: Mention[];
  /** It says that a part of it was superseded, so the rest holds whatever its successor claims. */
  partly: boolean;
}

/** Without the marks around a field: `- **Status**: Accepted` gives `status: accepted`. */
export function plainLine(line: string): string {
  return fold(line)
    .replace(/[*"`]|\b_|_\b/g, "")
    .replace(/^[^\w[]+/, "")
    .replace(/\s*\|\s*/, ": ")
    .trim();
}

/** `lines` are a record's header, with a Status section written as a `status:` line. */
export function standingOf(lines: string[]): Standing {
  const plain = lines.map(plainLine);
  const stated = plain
    .map((line) => /^(?:status|estado|situacao)\s*:\W*(\w.*)/.exec(line)?.[1])
    .find(Boolean);
  // A remark in parentheses may say which parts live on elsewhere, and is not the status.
  const claims = [stated ?? "", ...plain].flatMap((line) =>
    line.replace(/(?<!\])\((?!supersedes|substitui\b).*/, "").split(/[;,(] ?(?=supersede|substitui)/),
  );
  const mentions = (pattern: RegExp): Mention[] =>
    claims.flatMap((line) => mentionsIn(pattern.exec(line)?.[1] ?? ""));
  const isPartial = (line: string): boolean => /supersed|substitu/.test(line) && PARTIAL.test(line);
  const partly = claims.some((line) => isPartial(line) && !SUPERSEDES.test(line));
  const supersededBy = partly ? [] : mentions(SUPERSEDED_BY);
  const supersedes = plain.some((line) => SUPERSEDES.test(line) && isPartial(line))
    ? []
    : mentions(SUPERSEDES);

  let status: Status = "proposed";
  if (supersededBy.length > 0 || (ENDED.test(stated ?? "") && !partly)) status = "obsolete";
  else if (stated === undefined || ACCEPTED.test(stated) || isPartial(stated) || SUPERSEDES.test(stated))
    status = "active";
  return { status, supersedes, supersededBy, partly };
}

/** The records in a list of references. "The transport clause of ADR-12" is no such list. */
function mentionsIn(text: string): Mention[] {
  const reference =
    /^(?:[\s,]|and\b|e\b)*(?:\[([^\]]*)\](?:\(([^)]*)\))?|(?:adr[-\s#]*)?(\d{1,5})\b)(?!'s| ?§| (?:section|clause|secao|decision))/;
  const [whole, label = "", target = "", number] = reference.exec(text) ?? [];
  if (whole === undefined) return [];
  const file = /([^/#]+\.md)(?:#|$)/.exec(target)?.[1];
  return [file ?? Number(number ?? /\d+/.exec(label)?.[0]), ...mentionsIn(text.slice(whole.length))];
}
