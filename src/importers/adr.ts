import { posix } from "node:path";
import { isoDate } from "../memory/file/date.ts";
import { tidyWhy } from "../memory/file/sections.ts";
import { recordNumberOf } from "../memory/imported.ts";
import { LIMITS } from "../memory/item.ts";
import { fold } from "../memory/search/words.ts";
import { fingerprint, shorten } from "../workspace/text.ts";
import { splitForeignFile, unquoted } from "./foreign-front-matter.ts";
import { outlineOf, type Section, sectionsIn } from "./markdown.ts";
import { type Mention, plainLine, type Standing, standingOf } from "./record-status.ts";
import type { Incoming } from "./types.ts";

const LONGEST_DECISION = 1500;
const DECISION =
  /^(?:\d\W*)?(?:the )?(?:decisions?(?: outcome)?|outcome|resultado(?: da decisao)?|decis(?:ao|oes)(?: tomadas?| final)?)\s*(?:$|[:(—–-])/;
const CONTEXT = /^(?:\d\W*)?(?:context|summary|resumo)/;
const STATUS = /^(?:\d\W*)?(?:status|estado|situacao)\b/;
const DATE = /^(?:date|data)$/;

export type AdrRecord = Incoming & { standing: Standing };

/** Cheap enough to try on any numbered Markdown file. */
export function looksLikeRecord(text: string): boolean {
  return (
    /^#+ *(?:\d\W*)?(?:decision|decisao|resultado da decisao)\b/m.test(fold(text)) &&
    /^#+ *(?:\d\W*)?(?:context|status)/m.test(fold(text))
  );
}

/** The lines of a section's own prose. A status inside a code sample is an example. */
export function proseLines({ blocks }: Section): string[] {
  return blocks.filter(({ node }) => node.type !== "code").flatMap(({ text }) => text.split("\n"));
}

/** A record in the Nygard or MADR style: the item holds its decision, and points to the file. */
export function readAdr(path: string, text: string): AdrRecord {
  const { fields, body } = splitForeignFile(text);
  const outline = outlineOf(body);
  const [top = outline] = outline.children;
  const sections = sectionsIn(outline);
  const named = (pattern: RegExp): Section | undefined =>
    sections
      .filter((section) => section !== top && pattern.test(fold(section.heading)))
      .sort((a, b) => a.depth - b.depth)[0];
  const asField = (label: string, section: Section | undefined): string[] => {
    const [first = section?.heading.split(":")[1], ...rest] = section ? proseLines(section) : [];
    return first === undefined ? [] : [`${label}: ${plainLine(first).replace(/^status:/, "")}`, ...rest];
  };
  const header = [
    ...Array.from(
      fields,
      ([key, value]) => `${key.replaceAll("_", "-")}: ${value.replace(/^\[(.*)\]$/, "$1")}`,
    ),
    ...proseLines(outline),
    ...proseLines(top),
    ...asField("status", named(STATUS)),
    ...asField("date", named(DATE)),
  ];
  const standing = standingOf(header);
  const name = posix.basename(path, posix.extname(path));
  const dated =
    header.map((line) => /^(?:date|data)\s*:\s*(.+)/.exec(plainLine(line))?.[1]).find(Boolean) ??
    /^\d{4}-?\d\d-?\d\d/.exec(name)?.[0];
  const heading = unquoted(fields.get("title") ?? "") || top.heading || name.replace(/[-_]/g, " ");
  const decision = excerptOf(named(DECISION) ?? named(CONTEXT) ?? top);
  return {
    source: path,
    kind: "decision",
    status: standing.status,
    title: shorten(
      heading.replace(/^(?:\[?ADR[-\s#]*\d+\]?\s*[.:—–-]?|\d+\s*[.:—–-](?=\s)|0\d+)\s*(?=\S)/i, ""),
      LIMITS.title,
    ),
    why: tidyWhy(`${decision}\n\nFull record: ${path}`),
    files: [],
    except: [],
    hash: fingerprint(text),
    created: dated && isoDate(dated),
    standing,
  };
}

/** The opening of a section, in whole blocks, and never ending on words that lead into what is left out. */
function excerptOf(section: Section): string {
  const parts = sectionsIn(section)
    .filter((one) => one === section || !/consequ|confirma|pros and cons/.test(fold(one.heading)))
    .flatMap((one) => [
      ...(one === section ? [] : [`**${one.heading}**`]),
      ...one.blocks.map(({ text }) => text),
    ]);
  const leadsOn = (part: string | undefined): boolean => /:\**$|^\*\*[^*]*[^*.]\*\*$/.test(part ?? "");
  const kept: string[] = [];
  let room = LONGEST_DECISION;
  for (const part of parts) {
    if (part.length > room) {
      const isNeeded = kept.every(leadsOn) && !/^\s*(```|~~~)/.test(part);
      if (isNeeded) kept.push(shorten(part, Math.max(room, 300)).replace(/\s\S*…$/, " …"));
      break;
    }
    kept.push(part);
    room -= part.length;
  }
  while (kept.length > 1 && leadsOn(kept.at(-1))) kept.pop();
  return kept.join("\n\n");
}

/** Joins what each record says of the others into one chain. A number means the record beside it. */
export function linkRecords(records: AdrRecord[]): Incoming[] {
  const resolve = (from: AdrRecord, mention: Mention): AdrRecord[] => {
    const isMeant = ({ source }: AdrRecord): boolean =>
      typeof mention === "number"
        ? recordNumberOf(source) === mention
        : fold(posix.basename(source)) === mention;
    const all = records.filter((record) => record !== from && isMeant(record));
    const beside = all.filter(({ source }) => posix.dirname(source) === posix.dirname(from.source));
    return [beside, all].find((found) => found.length === 1) ?? [];
  };
  const pairs = records
    .flatMap((record) => [
      ...record.standing.supersedes
        .flatMap((mention) => resolve(record, mention))
        .map((old) => ({ by: record, old })),
      ...record.standing.supersededBy
        .flatMap((mention) => resolve(record, mention))
        .map((by) => ({ by, old: record })),
    ])
    .filter(({ old }) => !old.standing.partly);
  return records.map((record) => {
    const { standing: _standing, ...item } = record;
    const isReplaced = pairs.some(({ by, old }) => old === record && by.status === "active");
    const replaces = [
      ...new Set(pairs.filter(({ by }) => by === record).map(({ old }) => old.source)),
    ].sort();
    return { ...item, status: isReplaced ? "obsolete" : item.status, replaces };
  });
}
